package io.pinotconform.cli.rewrite;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.pinot.core.segment.processing.genericrow.GenericRowFileManager;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;

/**
 * Finished rows, on disk. Pinot's builder reads its input twice, and from here both passes get the same rows without
 * the engine or the transforms.
 */
final class RowSpool implements Closeable {
    private final Schema _schema;
    private final GenericRowFileManager _files;

    RowSpool(Schema schema, Path folder) {
        _schema = schema;
        List<FieldSpec> columns = schema.getAllFieldSpecs().stream()
                .filter(column -> !column.isVirtualColumn())
                .toList();
        _files = new GenericRowFileManager(folder.toFile(), columns, true, 0);
    }

    void add(GenericRow row) throws IOException {
        for (String field : List.copyOf(row.getNullValueFields())) {
            if (!_schema.hasColumn(field)) {
                row.removeNullValueField(field);
            }
        }
        _files.getFileWriter().write(row);
    }

    /** No row can be added after this. */
    RecordReader read() throws IOException {
        _files.closeFileWriter();
        return _files.getFileReader().getRecordReader();
    }

    @Override
    public void close() throws IOException {
        _files.cleanUp();
    }
}
