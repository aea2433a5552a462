package io.pinotconform.cli.segment;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.pinot.core.segment.processing.genericrow.GenericRowFileManager;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.apache.pinot.spi.utils.BytesUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finished rows, on disk. Pinot's builder reads its input twice, and from here both passes get the same rows without
 * the engine or the transforms.
 */
public final class RowSpool implements Closeable {
    private final GenericRowFileManager _files;

    /** Pinot's row files take no multi-value BYTES, so those columns go through them as hex. */
    private final List<String> _asHex = new ArrayList<>();

    public RowSpool(Schema schema, Path folder) {
        List<FieldSpec> columns = new ArrayList<>();
        for (String name : schema.getPhysicalColumnNames()) {
            FieldSpec column = schema.getFieldSpecFor(name);
            if (column.getDataType() == FieldSpec.DataType.BYTES && !column.isSingleValueField()) {
                _asHex.add(name);
                columns.add(new DimensionFieldSpec(name, FieldSpec.DataType.STRING, false));
            } else {
                columns.add(column);
            }
        }
        _files = new GenericRowFileManager(folder.toFile(), columns, true, 0);
    }

    /** It may change the row. */
    public void add(GenericRow row) throws IOException {
        _files.getFileWriter().write(convert(row, bytes -> BytesUtils.toHexString((byte[]) bytes)));
    }

    private GenericRow convert(GenericRow row, UnaryOperator<Object> element) {
        for (String column : _asHex) {
            row.putValue(
                    column,
                    Stream.of((Object[]) row.getValue(column)).map(element).toArray());
        }
        return row;
    }

    /** No row can be added after this. */
    public void finish() throws IOException {
        _files.closeFileWriter();
    }

    public RecordReader read() throws IOException {
        finish();
        RecordReader rows = _files.getFileReader().getRecordReader();
        return new RecordReader() {
            private static final long serialVersionUID = 1L;

            @Override
            public void init(File file, @Nullable Set<String> fields, @Nullable RecordReaderConfig config) {}

            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public GenericRow next(GenericRow row) throws IOException {
                return convert(rows.next(row), hex -> BytesUtils.toBytes((String) hex));
            }

            @Override
            public void rewind() throws IOException {
                rows.rewind();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() throws IOException {
        _files.cleanUp();
    }
}
