package io.pinotconform.cli.input;

import io.pinotconform.config.internal.BlockOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a format other than JSON, split by {@code recordsPath}. Each record has the number of its row. */
final class SplitSource implements RecordSource {
    private final RecordSource _rows;
    private final BlockOptions _config;
    private @Nullable JsonSource _records;
    private long _line;

    SplitSource(RecordSource rows, BlockOptions config) {
        _rows = rows;
        _config = config;
    }

    @Override
    public @Nullable Item read() throws IOException {
        while (true) {
            Item record = _records == null ? null : _records.read();
            if (record != null) {
                return new Item(_line, record.json(), record.problem(), record.isRepaired());
            }
            closeRecords();
            Item row = _rows.read();
            if (row == null || row.problem() != null) {
                return row;
            }
            _line = row.line();
            _records = new JsonSource(new ByteArrayInputStream(row.json()), _config);
        }
    }

    @Override
    public double progress() {
        return _rows.progress();
    }

    @Override
    public List<String> notes() {
        return _rows.notes();
    }

    private void closeRecords() throws IOException {
        if (_records != null) {
            _records.close();
            _records = null;
        }
    }

    @Override
    public void close() throws IOException {
        try (_rows) {
            closeRecords();
        }
    }
}
