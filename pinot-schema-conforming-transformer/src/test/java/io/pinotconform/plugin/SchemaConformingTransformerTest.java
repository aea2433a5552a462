package io.pinotconform.plugin;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.expectThrows;

import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.config.ConfigException;
import io.pinotconform.testing.Case;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.recordtransformer.enricher.RecordEnricherRegistry;
import org.apache.pinot.spi.recordtransformer.enricher.RecordEnricherValidationConfig;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class SchemaConformingTransformerTest {
    private static final String TABLE =
            "{'columns':{'n':'INT','a.b':'STRING','ok':'BOOLEAN','ctx':'JSON','tags':'STRING[]'}}";
    private static final String RECORDS = Json.text("""
            {'n':'7','a':{'b':'x','c':1.50},'ok':true,'ctx':{'d':100.0},'tags':['p','q'],'half':'\\ud800'}
            {'n':'seven','raw_noIndex':0.12345678901234567890123}
            {'n':1}
            {}""");

    @DataProvider
    Object[] withUris() {
        return new Object[] {false, true};
    }

    /** As a merge, refresh or purge task does. */
    @Test(dataProvider = "withUris")
    public void storedRowsAreNotConformedAgain(boolean withUris) throws Exception {
        TestTable table = TestTable.of(TABLE);
        try (TableFolder files = new TableFolder(table)) {
            File first = Segments.build(table, files, RECORDS);
            File second = Segments.build(withUris ? files.tableWithUris() : table, files, Segments.open(first));
            Outcome rebuilt = Segments.read(table, second);
            assertEquals(rebuilt.describe(), Segments.read(table, first).describe());
            assertEquals(
                    rebuilt.rows().get(0).getValue("indexableExtras"),
                    Segments.read(table, first).rows().get(0).getValue("indexableExtras"));
            rebuilt.assertRestores(RECORDS);
        }
    }

    @DataProvider
    Object[] routes() {
        return Route.values();
    }

    @Test(dataProvider = "routes")
    public void aRawRecordThatResemblesAStoredRowIsConformed(Route route) throws Exception {
        for (String record : List.of(
                "{'n':1,'indexableExtras':{'x':1}}",
                "{'n':1,'indexableExtras':'{oops'}",
                "{'other':1,'indexableExtras':'{}'}")) {
            route.ingest(TestTable.of(TABLE), Json.text(record)).assertRestores(Json.text(record));
        }
    }

    @Test
    public void aRowFromOurDecoderIsNotConformedAgainByAnEnricherWithUris() throws Exception {
        try (TableFolder files = new TableFolder(TestTable.of(TABLE))) {
            String records = RECORDS + Json.text("{'n':1,'indexableExtras':'{}'}");
            Route.DECODER.ingest(files.tableWithUris(), records).assertRestores(records);
        }
    }

    /** Pinot then asks its decoder for that enricher's fields alone. */
    @Test
    public void anEarlierEnricherCannotCostUnknownFields() throws Exception {
        TestTable table = TestTable.of("""
                {'columns':{'n':'INT','up':'STRING'},'ingestion':{'enrichmentConfigs':
                  [{'enricherType':'generateColumn','properties':{'fieldToFunctionMap':{'up':'upper(name)'}}}]}}""");
        Error failure = expectThrows(
                IngestionStoppedError.class, () -> Route.ENRICHER.ingest(table, Json.text("{'name':'x','unknown':1}")));
        Case.assertMentions(
                failure, "Pinot withheld the record's unknown fields", "the enricher 'generateColumn' runs before it");
    }

    @Test
    public void aSchemaThatCannotBeReadStopsThePipelineAtTheFirstRawRow() throws Exception {
        try (TableFolder files = new TableFolder(TestTable.of(TABLE))) {
            Files.delete(files.folder().resolve("schema.json"));
            TransformPipeline pipeline = files.tableWithUris().newPipeline();
            Case.assertMentions(
                    expectThrows(IngestionStoppedError.class, () -> pipeline.processRow(new GenericRow())),
                    "schemaURI",
                    "schema.json");
        }
    }

    @Test
    public void theControllersValidationRefusesAWrongBlock() {
        RecordEnricherValidationConfig validation = new RecordEnricherValidationConfig(false);
        EnrichmentConfig block = new EnrichmentConfig("schemaConforming", Json.of("{'lossyColumn':['n']}"), false);
        Exception refusal = expectThrows(
                ConfigException.class, () -> RecordEnricherRegistry.validateEnrichmentConfig(block, validation));
        Case.assertMentions(refusal, "lossyColumns");
    }
}
