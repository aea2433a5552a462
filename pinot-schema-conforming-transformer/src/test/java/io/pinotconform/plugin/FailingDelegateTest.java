package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.expectThrows;

import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.testing.Case;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.StandInJsonReader;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.testng.annotations.Test;

/** A batch job whose delegate reader throws on some records, and quotes them as it does. */
public class FailingDelegateTest {
    private static final String GOOD = "{'n':1}";
    private static final String BAD = "{'secret':'hunter2'}";

    @Test
    public void theJobFailsWithoutQuotingTheRecord() {
        Exception failure = expectThrows(Exception.class, () -> store(false, GOOD + BAD));
        Case.assertMentions(failure, "record 2", ArithmeticException.class.getName());
        assertFalse(ExceptionUtils.getStackTrace(failure).contains("hunter2"));
    }

    @Test
    public void underContinueOnErrorTheRecordIsAReject() throws Exception {
        List<GenericRow> rows = store(true, BAD + GOOD).rows();
        assertEquals(rows.size(), 2);
        assertEquals(
                Json.parse((String) rows.get(0).getValue("rejectedRecord"))
                        .get("reason")
                        .asText(),
                "UNDECODABLE");
        assertEquals(rows.get(1).getValue("n"), 1);
    }

    @Test
    public void aFileOfWhichNothingCanBeReadFailsEvenThen() {
        Case.assertMentions(
                expectThrows(IngestionStoppedError.class, () -> store(true, BAD + BAD)), "none of its 2 records");
    }

    private static Outcome store(boolean continueOnError, String records) throws Exception {
        TestTable table = TestTable.of("{'columns':{'n':'INT','rejectedRecord':'JSON'},"
                + "'ingestion':{'continueOnError':" + continueOnError + "}}");
        try (TableFolder files = new TableFolder(table)) {
            RecordReader reader = new ConformingRecordReader();
            reader.init(
                    files.write("input", Json.text(records).getBytes(UTF_8)),
                    null,
                    files.readerConfig(Map.of("delegate", FussyReader.class.getName())));
            return Segments.read(table, Segments.build(table, files, reader));
        }
    }

    public static final class FussyReader implements RecordReader {
        private static final long serialVersionUID = 1;
        private final RecordReader _json = new StandInJsonReader();

        @Override
        public void init(File file, Set<String> fields, RecordReaderConfig config) throws IOException {
            _json.init(file, fields, config);
        }

        @Override
        public boolean hasNext() {
            return _json.hasNext();
        }

        @Override
        public GenericRow next(GenericRow row) throws IOException {
            if (_json.next(row).getValue("secret") != null) {
                throw new ArithmeticException("Cannot convert " + row.getValue("secret"));
            }
            return row;
        }

        @Override
        public void rewind() throws IOException {
            _json.rewind();
        }

        @Override
        public void close() throws IOException {
            _json.close();
        }
    }
}
