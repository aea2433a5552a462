package io.pinotconform.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.plugin.ConformingRecordReader;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.StandInJsonReader;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.spi.data.readers.RecordReader;

/** Takes one set into segments, for one side, with both extras compressed. */
final class SegmentJob implements Closeable {

    private final Side _side;
    private final int _records;
    private final TestTable _table;
    private final TableFolder _files;
    private final File _input;
    private final MessageFeed _feed;

    SegmentJob(Side side, LogSet set) throws Exception {
        JsonStorage.compress(set.table(), side == Side.DECODER ? JsonStorage.Index.PATHS : JsonStorage.Index.JSON);
        _side = side;
        _records = set.messages().size();
        _files = new TableFolder(set.table());
        _table = side.configure(set.table(), _files);
        _input = _files.write("input", set.asFile().getBytes(UTF_8));
        _feed = new MessageFeed(side, set);
    }

    static long sizeAndRemove(File segment) throws IOException {
        long bytes = FileUtils.sizeOfDirectory(segment);
        FileUtils.deleteDirectory(segment.getParentFile());
        return bytes;
    }

    /** The segment lasts until the job is closed. */
    File build() throws Exception {
        try (RecordReader reader =
                _side == Side.BUILT_IN ? new StandInJsonReader() : new ConformingRecordReader(_table.plan())) {
            reader.init(_input, _table.fieldsToRead(), null);
            return Segments.build(_table, _files, reader);
        }
    }

    /** Takes the messages into a consuming segment, and seals that as a server does at a commit. */
    File consumeAndCommit() throws Exception {
        MutableSegmentImpl segment = Segments.consuming(_table, _files, _records);
        try {
            _feed.forEachRow(row -> segment.index(row, null));
            return Segments.commit(_table, _files, segment);
        } finally {
            segment.destroy();
        }
    }

    @Override
    public void close() throws IOException {
        _files.close();
    }
}
