package io.pinotconform.benchmarks;

import com.google.common.collect.Maps;
import java.io.Closeable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.lang3.function.Failable;

/**
 * A log in DuckDB, as a peer: with the columns and structs that it infers from the whole file, on one thread. It takes
 * keys that differ only in letter case only when told to ignore errors.
 */
final class DuckDbTable implements Closeable {
    private final Connection _database;
    private final Questions _questions;

    DuckDbTable(Path log, Questions questions) throws SQLException {
        _questions = questions;
        Properties settings = new Properties();
        settings.putAll(Map.of("threads", "1", "autoinstall_known_extensions", "false"));
        _database = DriverManager.getConnection("jdbc:duckdb:" + log.resolveSibling("events.duckdb"), settings);
        try (PreparedStatement load = _database.prepareStatement(
                        "CREATE TABLE events AS SELECT * FROM read_ndjson(?, sample_size = -1,"
                                + " map_inference_threshold = -1, field_appearance_threshold = 0, ignore_errors"
                                + " = true)");
                Statement store = _database.createStatement()) {
            load.setString(1, log.toString());
            load.execute();
            store.execute("CHECKPOINT");
        }
    }

    /** DuckDB's LIKE minds letter case, and Pinot's does not. */
    Map<String, String> sql() {
        return Maps.transformValues(
                _questions.sql(path -> "\"" + path.replace(".", "\".\"") + "\""
                        + (path.equals(_questions.number()) ? "::DOUBLE" : "")),
                sql -> sql.replaceFirst(" LIKE ", " ILIKE "));
    }

    List<Object[]> ask(String sql) {
        try (Statement statement = _database.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<Object[]> rows = new ArrayList<>();
            while (result.next()) {
                Object[] row = new Object[result.getMetaData().getColumnCount()];
                for (int i = 0; i < row.length; i++) {
                    row[i] = result.getObject(i + 1);
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    @Override
    public void close() {
        Failable.run(_database::close);
    }
}
