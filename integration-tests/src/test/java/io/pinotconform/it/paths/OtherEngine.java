package io.pinotconform.it.paths;

import io.pinotconform.engine.internal.path.Numbers;
import io.pinotconform.query.PathTable;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.pinot.common.function.FunctionRegistry;
import org.apache.pinot.common.function.PinotScalarFunction;
import org.apache.pinot.conform.function.RowCalls;
import org.apache.pinot.conform.function.RowPaths;
import org.apache.pinot.conform.function.RowReads;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.sqlite.core.Codes;

/** SQLite with our functions for single rows, in place of the multi-stage engine, which can be no dependency. */
final class OtherEngine implements AutoCloseable {
    /** SQLite has only numbers and strings, so other values go as strings with a mark. */
    private static final String TIME = "\u0001time";

    private static final long TIME_BIAS = 5_000_000_000_000_000L;

    /** What Pinot serves for a column that a row's segment lacks, and only {@code conformStored} can tell. */
    private static final long MADE_UP = Integer.MIN_VALUE;

    private final Connection _sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");

    /** The rows go into {@code events}, and their ids into {@code ids}. */
    OtherEngine(Schema schema, List<GenericRow> rows, String... madeUp) throws SQLException {
        List<String> columns = PathTable.columnsOf(schema);
        run("CREATE TABLE events (\"" + String.join("\", \"", columns) + "\")");
        try (PreparedStatement insert =
                _sqlite.prepareStatement("INSERT INTO events VALUES (?" + ", ?".repeat(columns.size() - 1) + ")")) {
            for (GenericRow row : rows) {
                for (int i = 0; i < columns.size(); i++) {
                    String column = columns.get(i);
                    Object value = List.of(madeUp).contains(column) ? MADE_UP : row.getValue(column);
                    insert.setObject(i + 1, row.isNullValue(column) ? null : value);
                }
                insert.execute();
            }
        }
        run("CREATE TABLE ids AS SELECT id AS n FROM events");
        FunctionRegistry.init();
        for (Class<?> family : List.of(RowCalls.class, RowPaths.class, RowReads.class)) {
            for (Class<?> type : family.getDeclaredClasses()) {
                add((PinotScalarFunction)
                        Failable.get(() -> type.getConstructor().newInstance()));
            }
        }
    }

    private void run(String sql) throws SQLException {
        try (java.sql.Statement statement = _sqlite.createStatement()) {
            statement.execute(sql);
        }
    }

    private void add(PinotScalarFunction function) throws SQLException {
        org.sqlite.Function.create(_sqlite, function.getName(), new org.sqlite.Function() {
            @Override
            protected void xFunc() throws SQLException {
                Object[] arguments = new Object[args()];
                for (int i = 0; i < arguments.length; i++) {
                    arguments[i] = switch (value_type(i)) {
                        case Codes.SQLITE_NULL -> null;
                        case Codes.SQLITE_INTEGER -> (Object) value_long(i);
                        case Codes.SQLITE_FLOAT -> (Object) value_double(i);
                        default -> unmarked(value_text(i));
                    };
                }
                if (function instanceof RowCalls.OfStored && Objects.equals(arguments[0], MADE_UP)) {
                    arguments[0] = null;
                }
                try {
                    give(function.getFunctionInfo(arguments.length).getMethod().invoke(function, (Object) arguments));
                } catch (ReflectiveOperationException e) {
                    error(ExceptionUtils.getRootCauseMessage(e));
                }
            }

            private void give(Object value) throws SQLException {
                Object plain = value instanceof BigDecimal number ? Numbers.exact(number) : value;
                if (plain == null) {
                    result();
                } else if (plain instanceof Long || plain instanceof Integer) {
                    result(((Number) plain).longValue());
                } else if (plain instanceof Number number) {
                    result(number.doubleValue());
                } else {
                    result(plain instanceof Timestamp time ? TIME + (time.getTime() + TIME_BIAS) : plain.toString());
                }
            }
        });
    }

    private static Object unmarked(Object value) {
        return value instanceof String text && text.startsWith(TIME)
                ? new Timestamp(Long.parseLong(text.substring(TIME.length())) - TIME_BIAS)
                : value;
    }

    /** Takes rewritten SQL, less its SETs. Some of Pinot's functions and rules go by other words here. */
    List<List<Object>> ask(String sql) throws SQLException {
        String query = sql.replaceAll("(?m)^SET .*;\n", "").replaceAll("\\b(MIN|MAX)STRING\\(", "$1(");
        List<List<Object>> rows = new ArrayList<>();
        try (java.sql.Statement statement = _sqlite.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(unmarked(result.getObject(i)));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        _sqlite.close();
    }
}
