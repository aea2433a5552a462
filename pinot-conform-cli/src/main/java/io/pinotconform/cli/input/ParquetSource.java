package io.pinotconform.cli.input;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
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
        InputFile input = new LocalInputFile(file);
        SeekableInputStream in = input.newStream();
        try {
            _file = new ParquetFileReader(
                    input,
                    ParquetFooter.read(in, input.getLength()),
                    ParquetReadOptions.builder(new PlainParquetConfiguration())
                            .usePageChecksumVerification()
                            .build(),
                    in);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(in);
            throw BinaryRows.refusal(e, BinaryRows.damaged("its Parquet footer is malformed"));
        }
        _schema = _file.getFileMetaData().getSchema();
        _rows = _file.getRecordCount();
    }

    @Override
    public @Nullable Item read() {
        try {
            return readRow();
        } catch (IOException | RuntimeException e) {
            throw BinaryRows.refusal(e, whyUnreadable(e));
        }
    }

    private @Nullable Item readRow() throws IOException {
        while (_group == null || _row == _groupEnd) {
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
        return BinaryRows.item(++_row, _limit, out -> ParquetJson.writeObject(row, out));
    }

    private String whyUnreadable(Exception thrown) {
        String page = "a Parquet page at or after row " + (_row + 1);
        if (String.valueOf(thrown.getMessage()).contains("CRC checksum")) {
            return BinaryRows.damaged(page + " fails its checksum");
        }
        boolean hasOldLz4 = _file.getRowGroups().stream()
                .flatMap(group -> group.getColumns().stream())
                .anyMatch(column -> column.getCodec() == CompressionCodecName.LZ4);
        return hasOldLz4
                ? "Its LZ4 pages are damaged, or lack Hadoop's framing, as some writers of this deprecated codec"
                        + " leave them. Write it again with Snappy, gzip, zstd or LZ4_RAW."
                : BinaryRows.damaged(page + " is malformed, or does not match the footer");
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
