package io.pinotconform.cli.input;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a Parquet file, one row group in memory at a time. They are read by Parquet's own schema: Avro's has no
 * place for names such as {@code http.status}, for unsigned numbers, or for maps whose keys are not text.
 */
final class ParquetSource implements RecordSource {
    private final ParquetFileReader _file;
    private final MessageType _schema;
    private final ReadLimit _limit;
    private final long _rows;
    private @Nullable RecordReader<Group> _group;
    private long _groupEnd;
    private long _row;

    ParquetSource(Path file, ReadLimit limit) throws IOException {
        _limit = limit;
        _file = ParquetFileReader.open(
                new LocalInputFile(file) {
                    /** The library's errors name the file so. */
                    @Override
                    public String toString() {
                        return "It";
                    }
                },
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .usePageChecksumVerification()
                        .build());
        _schema = _file.getFileMetaData().getSchema();
        _rows = _file.getRecordCount();
    }

    @Override
    public @Nullable Item read() throws IOException {
        while (_group == null || _row == _groupEnd) {
            if (_row == 0) {
                checkCodecs();
            }
            _group = null;
            PageReadStore pages = _file.readNextRowGroup();
            if (pages == null) {
                return null;
            }
            _groupEnd += pages.getRowCount();
            _group = new ColumnIOFactory(_file.getFileMetaData().getCreatedBy())
                    .getColumnIO(_schema)
                    .getRecordReader(pages, new GroupRecordConverter(_schema));
        }
        Group row = _group.read();
        return JsonLine.of(++_row, _limit, out -> ParquetJson.writeObject(row, out));
    }

    private void checkCodecs() {
        _file.getRowGroups().stream()
                .flatMap(group -> group.getColumns().stream())
                .map(ColumnChunkMetaData::getCodec)
                .filter(codec -> codec == CompressionCodecName.BROTLI || codec == CompressionCodecName.LZO)
                .findFirst()
                .ifPresent(codec -> {
                    throw new BadInput("It is compressed with " + codec + ", which cannot be read. Write it again with"
                            + " Snappy, gzip, zstd or LZ4.");
                });
    }

    @Override
    public double progress() {
        return _rows == 0 ? 1 : (double) _row / _rows;
    }

    @Override
    public void close() throws IOException {
        _file.close();
    }
}
