package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.Matches;
import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.RowSearch;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.pinot.spi.annotations.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** The forms of {@link ReadFunction} for single rows. */
public abstract class RowReads extends RowFunction {
    private final @Nullable PathType _type;

    /** Pinot makes an instance for each call in a query, so the literals seldom change. */
    private List<@Nullable Object> _literals = List.of();

    private @Nullable ReadCall _call;
    private RowSearch _search = new RowSearch(List.of());

    private RowReads(@Nullable PathType type, SqlTypeName sqlType) {
        super(type == null ? Functions.TEST : type.function(), sqlType);
        _type = type;
    }

    final synchronized @Nullable Object apply(@Nullable Object[] arguments) {
        List<@Nullable Object> literals = new ArrayList<>(Arrays.asList(arguments));
        for (int json = 0; json == 0 || json + 1 < arguments.length; json += 2) {
            literals.set(json, null);
        }
        if (_call == null || !literals.equals(_literals)) {
            _call = new ReadCall(_type, arguments.length, position -> {
                if (arguments[position] == null) {
                    throw Functions.needsLiteral(getName(), position);
                }
                return arguments[position].toString();
            });
            _search = new RowSearch(_call.paths());
            _literals = literals;
        }
        if (_call.paths().isEmpty()) {
            return _call.apply(json(arguments[0]));
        }
        Matches found = _search.in(text -> Objects.toString(arguments[2 * text], null));
        return _call.apply(found == null ? null : found.value());
    }

    private static @Nullable Timestamp timestamp(@Nullable Object millis) {
        return millis == null ? null : new Timestamp((Long) millis);
    }

    @ScalarFunction
    public static final class OfString extends RowReads {
        public OfString() {
            super(PathType.STRING, SqlTypeName.VARCHAR);
        }

        public @Nullable String call(@Nullable Object... arguments) {
            return (String) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfText extends RowReads {
        public OfText() {
            super(PathType.TEXT, SqlTypeName.VARCHAR);
        }

        public @Nullable String call(@Nullable Object... arguments) {
            return (String) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfInt extends RowReads {
        public OfInt() {
            super(PathType.INT, SqlTypeName.INTEGER);
        }

        public @Nullable Integer call(@Nullable Object... arguments) {
            return (Integer) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfLong extends RowReads {
        public OfLong() {
            super(PathType.LONG, SqlTypeName.BIGINT);
        }

        public @Nullable Long call(@Nullable Object... arguments) {
            return (Long) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfDouble extends RowReads {
        public OfDouble() {
            super(PathType.DOUBLE, SqlTypeName.DOUBLE);
        }

        public @Nullable Double call(@Nullable Object... arguments) {
            return (Double) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfDecimal extends RowReads {
        public OfDecimal() {
            super(PathType.DECIMAL, SqlTypeName.DECIMAL);
        }

        public @Nullable BigDecimal call(@Nullable Object... arguments) {
            return (BigDecimal) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfBoolean extends RowReads {
        public OfBoolean() {
            super(PathType.BOOLEAN, SqlTypeName.BOOLEAN);
        }

        public @Nullable Boolean call(@Nullable Object... arguments) {
            return (Boolean) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfTimestamp extends RowReads {
        public OfTimestamp() {
            super(PathType.TIMESTAMP, SqlTypeName.TIMESTAMP);
        }

        public @Nullable Timestamp call(@Nullable Object... arguments) {
            return timestamp(apply(arguments));
        }
    }

    @ScalarFunction
    public static final class OfTime extends RowReads {
        public OfTime() {
            super(PathType.TIME, SqlTypeName.TIMESTAMP);
        }

        public @Nullable Timestamp call(@Nullable Object... arguments) {
            return timestamp(apply(arguments));
        }
    }

    @ScalarFunction
    public static final class OfCount extends RowReads {
        public OfCount() {
            super(PathType.COUNT, SqlTypeName.INTEGER);
        }

        public @Nullable Integer call(@Nullable Object... arguments) {
            return (Integer) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfTest extends RowReads {
        public OfTest() {
            super(null, SqlTypeName.INTEGER);
        }

        public @Nullable Integer call(@Nullable Object... arguments) {
            return (Integer) apply(arguments);
        }
    }
}
