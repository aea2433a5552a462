package io.pinotconform.cli.evolve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertNotNull;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.segment.RowSpool;
import io.pinotconform.cli.segment.SegmentBuilder;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.cli.store.SegmentRecords;
import io.pinotconform.engine.Conformer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.TimestampIndexUtils;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;

/** Builds one segment in a fresh folder for each test, rewrites it, and reads it. */
abstract class SegmentTestBase {
    Path _scratch;
    Path _segment;

    @BeforeMethod
    public void createScratch() throws IOException {
        _scratch = Files.createTempDirectory("rewrite");
        _segment = _scratch.resolve("first/s_0");
    }

    @AfterMethod(alwaysRun = true)
    public void removeScratch() throws IOException {
        FileUtils.deleteDirectory(_scratch.toFile());
    }

    void assertRefused(Draft table, String why) throws IOException {
        SegmentRewriter rewriter = new SegmentRewriter(table.definition());
        Path out = _scratch.resolve("out");
        String message = expectThrows(Failure.class, () -> rewriter.rewrite(_segment, out.resolve("s_0")))
                .getMessage();
        assertTrue(message.startsWith("The segment s_0 cannot be rewritten, and stays as it is. " + why), message);
        assertFalse(message.contains("31337"), message);
        assertEquals(
                expectThrows(Failure.class, () -> rewriter.survey(_segment)).getMessage(), message);
        assertTrue(FileUtils.isEmptyDirectory(out.toFile()));
    }

    /** Its values are stored uncompressed, so that a search of its files finds them. */
    static Draft searchable() {
        return Draft.withExtras()
                .column("__mergedTextIndex", "STRING[]")
                .set("/tableIndexConfig", "{'jsonIndexColumns':['indexableExtras']}")
                .set(
                        "",
                        "{'fieldConfigList':[{'name':'__mergedTextIndex',"
                                + "'encodingType':'DICTIONARY','indexTypes':['TEXT']}]}");
    }

    void store(Draft table, String... records) throws Exception {
        build(table, conform(table, records), config -> {});
    }

    static List<GenericRow> conform(Draft table, String... records) {
        Conformer conformer = table.definition().plan().newConformer();
        return Stream.of(records)
                .map(record -> record.replace('\'', '"').getBytes(ISO_8859_1))
                .map(json -> conformer.conform(json, 0, json.length, new GenericRow()))
                .toList();
    }

    static GenericRow row(Map<String, Object> values) {
        GenericRow row = new GenericRow();
        values.forEach(row::putValue);
        return row;
    }

    void build(Draft draft, List<GenericRow> rows, Consumer<SegmentGeneratorConfig> settings) throws Exception {
        TableConfig table = draft.definition().tableConfig();
        Schema schema = draft.definition().schema();
        TimestampIndexUtils.applyTimestampIndex(table, schema);
        TransformPipeline pipeline = new TransformPipeline(table, schema);
        try (RowSpool spool = new RowSpool(schema, _scratch)) {
            for (GenericRow row : rows) {
                spool.add(pipeline.processRow(row).getTransformedRows().get(0));
            }
            SegmentBuilder.buildAsIs(table, schema, spool.read(), _segment, settings);
        }
    }

    /**
     * Goes on with the new segment, once the survey agrees, the old one is untouched and a second run finds nothing.
     */
    RewriteCounts rewrite(Draft table) throws IOException {
        String before = contents();
        SegmentRewriter rewriter = new SegmentRewriter(table.definition());
        Path folder = Files.createTempDirectory(_scratch, "next");
        RewriteCounts counts = rewriter.rewrite(_segment, folder.resolve("s_0"));
        assertEquals(rewriter.survey(_segment), counts);
        assertTrue(contents().equals(before));
        assertEquals(folder.toFile().list(), counts.segments() == 0 ? new String[0] : new String[] {"s_0"});
        if (counts.segments() > 0) {
            _segment = folder.resolve("s_0");
        }
        assertEquals(rewriter.survey(_segment), RewriteCounts.NONE);
        // Under any other definition the rows are read.
        TableDefinition same = table.definition();
        TableDefinition other =
                TableDefinition.of("", same.schemaJson(), "", same.tableJson().put("description", "other"));
        assertEquals(new SegmentRewriter(other).survey(_segment), RewriteCounts.NONE);
        return counts;
    }

    String contents() throws IOException {
        StringBuilder all = new StringBuilder();
        for (File file : FileUtils.listFiles(_segment.toFile(), null, true).stream()
                .sorted()
                .toList()) {
            all.append(Files.readString(file.toPath(), ISO_8859_1));
        }
        return all.toString();
    }

    boolean holds(String text) throws IOException {
        return contents().contains(text);
    }

    SegmentMetadataImpl metadata() throws Exception {
        return new SegmentMetadataImpl(_segment.toFile());
    }

    List<GenericRow> rows() throws IOException {
        List<GenericRow> rows = new ArrayList<>();
        try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
            reader.init(_segment.toFile(), null, null);
            while (reader.hasNext()) {
                rows.add(reader.next(new GenericRow()));
            }
        }
        return rows;
    }

    List<Object> values(String column) throws Exception {
        assertNotNull(metadata().getColumnMetadataFor(column));
        return rows().stream().map(row -> row.getValue(column)).toList();
    }

    JsonNode reject(int row) throws Exception {
        return JsonFiles.MAPPER.readTree((String) values("rejectedRecord").get(row));
    }

    void assertRestores(Draft table, String... records) throws IOException {
        List<JsonNode> restored = new ArrayList<>();
        SegmentRecords.restoreUnpacked(
                table.definition(), _segment.getParent(), record -> restored.add(Draft.json(record)));
        assertEquals(restored, Stream.of(records).map(Draft::json).toList());
    }
}
