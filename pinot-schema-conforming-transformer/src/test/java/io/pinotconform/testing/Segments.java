package io.pinotconform.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.plugin.ConformingRecordReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.data.readers.RecordReader;

/** Real segments, built by Pinot's segment builder in the folder of a {@link TableFolder}. */
public final class Segments {
    private Segments() {}

    /** Builds a segment from the text of a file, through the reader, and returns its stored rows. */
    public static Outcome store(TestTable table, String input) throws Exception {
        try (TableFolder files = new TableFolder(table)) {
            return read(table, build(table, files, input));
        }
    }

    public static File build(TestTable table, TableFolder files, String input) throws Exception {
        RecordReader reader = new ConformingRecordReader();
        reader.init(files.write("input", input.getBytes(UTF_8)), table.fieldsToRead(), files.readerConfig(Map.of()));
        return build(table, files, reader);
    }

    public static File build(TestTable table, TableFolder files, RecordReader reader) throws Exception {
        SegmentGeneratorConfig config = new SegmentGeneratorConfig(table.tableConfig(), table.schema());
        config.setOutDir(Files.createTempDirectory(files.folder(), "segments").toString());
        config.setSegmentName("segment");
        SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
        driver.init(config, reader);
        driver.build();
        return driver.getOutputDirectory();
    }

    public static RecordReader open(File segment) {
        PinotSegmentRecordReader reader = new PinotSegmentRecordReader();
        reader.init(segment, null, null);
        return reader;
    }

    public static Outcome read(TestTable table, File segment) throws IOException {
        Outcome outcome = new Outcome(table);
        try (RecordReader reader = open(segment)) {
            while (reader.hasNext()) {
                outcome.rows().add(reader.next());
            }
        }
        return outcome;
    }
}
