package io.pinotconform.it.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.expectThrows;

import io.pinotconform.testing.Case;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.StandInJsonDecoder;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.pinot.core.util.SegmentProcessorAvroUtils;
import org.apache.pinot.plugin.ingestion.batch.StandInBatchJob;
import org.apache.pinot.plugin.segmentwriter.filebased.StandInSegmentWriter;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.BaseRecordExtractor;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordExtractorConfig;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A row that meets the pipeline twice is conformed once. */
public class TwoPassesTest {
    private static final String TABLE = """
            {'columns':{'userId':'INT','ok':'BOOLEAN','s':'STRING','tags':'STRING[]','ctx':'JSON','size':'INT'},
             'config':{'columnNameToJsonKeyPathMap':{'userId':'user.id'},'fieldPathsToDrop':['secret']},
             'ingestion':{'continueOnError':true,
              'transformConfigs':[{'columnName':'size','transformFunction':'length(secret)'}],
              'filterConfig':{'filterFunction':'env = 1'}}}""";
    private static final List<String> RECORDS = List.of(
            "{'ts':1710000000000,'user':{'id':7}}",
            "{'ts':1710000000001,'user':{'id':'x'},'ok':false,'s':'null','env':{'a':2},'secret':''}",
            "{'ts':1710000000002,'user':{'id':'8'},'ok':true,'s':'a','tags':['p'],'ctx':[1],'secret':'ab','env':2}",
            "{'env':1}",
            "{'other':1}");

    @DataProvider
    Object[] conformedByProgram() {
        return new Object[] {false, true};
    }

    /** The steps of {@code FileBasedSegmentWriter} and {@code FlinkSegmentWriter}. */
    @Test(dataProvider = "conformedByProgram")
    public void aSegmentWriterStoresWhatOnePassGives(boolean conformedByProgram) throws Exception {
        TestTable table = StoredRowsTest.timed(TABLE);
        Function<String, GenericRow> toRow =
                record -> conformedByProgram ? table.plan().newConformer().conform(decode(record)) : decode(record);
        try (TableFolder files = new TableFolder(table)) {
            TestTable wired = files.tableWithUris();
            File segment = StandInSegmentWriter.run(() -> Segments.build(wired, files, buffer(wired, files, toRow)));
            assertEquals(
                    Segments.read(table, segment).describe(), passes(wired, 1).describe());
        }
    }

    @Test
    public void anotherProgramThatLosesTheNullFlagsIsStopped() throws Exception {
        try (TableFolder files = new TableFolder(StoredRowsTest.timed(TABLE));
                RecordReader buffer = buffer(files.tableWithUris(), files, TwoPassesTest::decode)) {
            Case.assertMentions(
                    expectThrows(Error.class, () -> StandInBatchJob.run(files.tableWithUris(), files, buffer)),
                    "has lost its null flags");
        }
    }

    @Test
    public void aProgramMayRunThePipelineAgainOnItsResult() throws Exception {
        try (TableFolder files = new TableFolder(StoredRowsTest.timed(TABLE))) {
            Outcome once = passes(files.tableWithUris(), 1);
            assertEquals(once.rows().get(0).getValue("userId"), 7);
            assertEquals(passes(files.tableWithUris(), 3).describe(), once.describe());
        }
    }

    private static Outcome passes(TestTable table, int count) {
        TransformPipeline pipeline = table.newPipeline();
        List<GenericRow> rows = RECORDS.stream().map(TwoPassesTest::decode).toList();
        for (int i = 0; i < count; i++) {
            rows = rows.stream()
                    .flatMap(row -> pipeline.processRow(row).getTransformedRows().stream())
                    .toList();
        }
        return new Outcome(table, rows, List.of());
    }

    private static GenericRow decode(String record) {
        return new StandInJsonDecoder().decode(Json.text(record).getBytes(UTF_8), new GenericRow());
    }

    private static RecordReader buffer(TestTable table, TableFolder files, Function<String, GenericRow> toRow)
            throws IOException {
        File file = files.folder().resolve("buffer").toFile();
        GenericData.Record avro =
                new GenericData.Record(SegmentProcessorAvroUtils.convertPinotSchemaToAvroSchema(table.schema()));
        TransformPipeline pipeline = table.newPipeline();
        try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
            out.create(avro.getSchema(), file);
            for (String record : RECORDS) {
                for (GenericRow row : pipeline.processRow(toRow.apply(record)).getTransformedRows()) {
                    out.append(SegmentProcessorAvroUtils.convertGenericRowToAvroRecord(
                            row, avro, table.schema().getColumnNames()));
                }
            }
        }
        RecordReader reader = new AvroReader();
        reader.init(file, Set.of(), null);
        return reader;
    }

    /** Does the work of Pinot's Avro reader, which the project does not depend on. */
    @SuppressWarnings("serial")
    private static final class AvroReader extends BaseRecordExtractor<GenericRecord> implements RecordReader {
        private File _file;
        private DataFileReader<GenericRecord> _records;

        @Override
        public void init(Set<String> fields, RecordExtractorConfig config) {}

        @Override
        public void init(File file, Set<String> fields, RecordReaderConfig config) throws IOException {
            _file = file;
            _records = new DataFileReader<>(file, new GenericDatumReader<>());
        }

        @Override
        public GenericRow extract(GenericRecord record, GenericRow row) {
            record.getSchema()
                    .getFields()
                    .forEach(field -> row.putValue(field.name(), convert(record.get(field.pos()))));
            return row;
        }

        @Override
        public boolean hasNext() {
            return _records.hasNext();
        }

        @Override
        public GenericRow next(GenericRow row) {
            return extract(_records.next(), row);
        }

        @Override
        public void rewind() throws IOException {
            close();
            init(_file, Set.of(), null);
        }

        @Override
        public void close() throws IOException {
            _records.close();
        }
    }
}
