package io.pinotconform.it.versions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.plugin.ConformingMessageDecoder;
import io.pinotconform.plugin.PathQueryRewriter;
import io.pinotconform.plugin.SchemaConformingTransformer;
import io.pinotconform.query.ParsedQuery;
import io.pinotconform.query.PathTable;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.plugin.minion.tasks.refreshsegment.StandInRefreshTask;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.spi.index.IndexService;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.spi.config.table.DedupConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;

/** Runs inside a {@link Distribution}: takes records through each route, and reports what came out. */
public final class Probe implements Callable<Properties> {
    static final String FIRST = Json.text("{'ts':1710000000000,'id':1,'k8s':{'service':'api','pod':1.50},"
            + "'name':'ann','ok':true,'tags':['a'],'ctx':{'d':100.0},'half':'\\ud800'}");
    static final String SECOND = Json.text("{'ts':'never','id':'2','ok':'maybe','name':'bob'}");
    static final String PLAIN = Json.text("{'ts':1710000000000,'id':3,'name':'cy','other':{'x':1}}");

    static final String NUMBER_AS_TEXT = Json.text("{'id':4,'n':'007','other':{'x':1}}");

    private final Properties _seen = new Properties();

    static TestTable table() throws Exception {
        TestTable table = TestTable.of("""
                {'columns':{'id':'INT','svc':'STRING','ok':'BOOLEAN','tags':'STRING[]','ctx':'JSON','up':'STRING',
                  'rejectedRecord':'JSON'},'config':{'columnNameToJsonKeyPathMap':{'svc':'k8s.service'}},
                 'ingestion':{'transformConfigs':[{'columnName':'up','transformFunction':'upper(name)'}],
                  'filterConfig':{'filterFunction':'strcmp(name, up) = 0'}}}""");
        table.schema().addField(new DateTimeFieldSpec("ts", DataType.LONG, "EPOCH|MILLISECONDS", "1:MILLISECONDS"));
        table.tableConfig().getValidationConfig().setTimeColumnName("ts");
        table.tableConfig().getIndexingConfig().setJsonIndexColumns(List.of("indexableExtras"));
        return table;
    }

    @Override
    public Properties call() throws Exception {
        TestTable table = table();
        see("jackson", () -> JsonUtils.newObjectNode().getClass().getName());
        see("pinot", () -> TransformPipeline.class.getResource("TransformPipeline.class"));
        see(
                "jsonIndex",
                () -> StandardIndexes.json()
                        .getConfig(table.tableConfig(), table.schema())
                        .get("indexableExtras")
                        .getClass()
                        .getName());
        see("pathIndex", () -> IndexService.getInstance().getOptional("paths").isPresent());
        see("sql", Probe::restoreInSql);
        see("paths", () -> rewritePaths(table));
        see("rewriter", Probe::withOurRewriter);
        see("one", () -> decode(table, FIRST));
        see("several", () -> decode(table, "[" + FIRST + "," + SECOND + "]"));
        see("empty", () -> decode(table, "[]"));
        see("filtered", () -> decode(table, Json.text("{'name':'LOUD'}")));
        see("reject", () -> decode(table, "{broken"));
        see("keys", () -> decode(deduplicated(), Json.text("[{'id':1,'k':2},{'id':'x','k':2},{'id':1},{}]")));
        try (TableFolder files = new TableFolder(table)) {
            TestTable withUris = files.tableWithUris();
            File segment = Segments.build(table, files, FIRST + "\n" + SECOND);
            see("reader", () -> read(table, segment));
            TestTable unfiltered = table();
            unfiltered.tableConfig().getIngestionConfig().setFilterConfig(null);
            see("rebuilt", () -> read(table, Segments.build(unfiltered, files, Segments.open(segment))));
            see("taskWithoutUris", () -> read(table, StandInRefreshTask.run(table, files, segment)));
            see("rebuiltWithUris", () -> read(table, Segments.build(withUris, files, Segments.open(segment))));
            see("decoderWithUris", () -> decode(withUris, FIRST));
            see("enricher", () -> enrich(withUris, PLAIN));
        }
        TestTable stock = behindAStockDecoder();
        see(
                "start",
                () -> new SchemaConformingTransformer(stock.tableConfig(), stock.schema())
                        .getInputColumns()
                        .isEmpty());
        seeBlindFilter();
        seeConversions();
        return _seen;
    }

    private void seeBlindFilter() throws Exception {
        TestTable table = TestTable.of("""
                {'columns':{},'config':{'fieldPathsToDrop':['name']},
                 'ingestion':{'continueOnError':true,
                  'filterConfig':{'filterFunction':'Groovy({name == null}, name)'}}}""");
        try (TableFolder files = new TableFolder(table)) {
            File segment = Segments.build(table, files, PLAIN);
            see("blindFilter", () -> read(table, StandInRefreshTask.run(files.tableWithUris(), files, segment)));
        }
    }

    /** Pinot ignores {@code sourceFieldConfigs} up to 1.5. */
    private void seeConversions() throws Exception {
        TestTable table = converting(true);
        try (TableFolder files = new TableFolder(table)) {
            TestTable withUris = files.tableWithUris();
            see("convertedByDecoder", () -> decode(table, NUMBER_AS_TEXT));
            see("convertedByEnricher", () -> enrich(withUris, NUMBER_AS_TEXT));
            see("convertedAndRebuilt", () -> {
                File segment = Segments.build(table, files, NUMBER_AS_TEXT);
                return read(table, Segments.build(withUris, files, Segments.open(segment)));
            });
        }
        TestTable tooSoon = converting(false);
        try (TableFolder files = new TableFolder(tooSoon)) {
            see("tooSoonForDecoder", () -> decode(tooSoon, NUMBER_AS_TEXT));
            see("tooSoonForEnricher", () -> enrich(files.tableWithUris(), NUMBER_AS_TEXT));
        }
    }

    /** Its filter drops a row whose {@code n} is still the text of the record. */
    private static TestTable converting(boolean enricherIsEarly) throws Exception {
        TestTable table = TestTable.of("""
                {'columns':{'id':'INT','up':'STRING'},
                 'ingestion':{'sourceFieldConfigs':[{'name':'n','dataType':'LONG'}],
                  'transformConfigs':[{'columnName':'up','transformFunction':'upper(n)'}],
                  'filterConfig':{'filterFunction':'length(n) = 3'}}}""");
        ObjectNode config = (ObjectNode) table.tableConfig().toJsonNode();
        ((ObjectNode) config.at("/ingestionConfig/enrichmentConfigs/0"))
                .put("preComplexTypeTransform", enricherIsEarly);
        return new TestTable(table.schema(), JsonUtils.jsonNodeToObject(config, TableConfig.class));
    }

    /** Pinot's parser works out a call whose arguments are all literals, with the functions that its scan found. */
    private static String restoreInSql() {
        return CalciteSqlParser.compileToPinotQuery("SELECT conformRestore('', conformConcat("
                        + "conformPair('a.b', 'BOOLEAN', 1), conformPair('m', 'MAP OF INT', '{\"x\":2}'))) FROM t")
                .getSelectList()
                .get(0)
                .getLiteral()
                .getStringValue();
    }

    private static String rewritePaths(TestTable table) {
        String sql = "SELECT k8s.service, AVG(db.ms), MAX(db.ms) FROM t WHERE name LIKE 'a' AND ts > '2024-03-01'"
                + " GROUP BY 1";
        PathTable paths = PathTable.of(List.of(table.tableConfig()), table.schema());
        PinotQuery parsed = CalciteSqlParser.compileToPinotQueryWithoutRewrites(sql);
        ParsedQuery.rewrite(parsed, name -> paths);
        return parsed.toString();
    }

    /** It has no controller to ask, so Pinot's own rewriters do all the work. */
    private static boolean withOurRewriter() {
        String sql = "SELECT a + 1 AS b FROM t WHERE 1 + 1 < c ORDER BY b";
        PinotQuery expected = CalciteSqlParser.compileToPinotQuery(sql);
        QueryRewriterFactory.init(
                PathQueryRewriter.class.getName() + ",org.apache.pinot.sql.parsers.rewriter.RlsFiltersRewriter");
        try {
            return CalciteSqlParser.compileToPinotQuery(sql).equals(expected);
        } finally {
            QueryRewriterFactory.init(null);
        }
    }

    private static TestTable deduplicated() throws Exception {
        TestTable table = TestTable.of("""
                {'columns':{'id':'INT','key':'INT'},
                 'ingestion':{'transformConfigs':[{'columnName':'key','transformFunction':'k'}]}}""");
        table.schema().setPrimaryKeyColumns(List.of("id", "key"));
        table.tableConfig()
                .setDedupConfig(JsonUtils.stringToObject(Json.text("{'dedupEnabled':true}"), DedupConfig.class));
        return table;
    }

    private static TestTable behindAStockDecoder() throws Exception {
        TestTable table = TestTable.of("""
                {'columns':{'id':'INT'},'ingestion':{'streamIngestionConfig':{'streamConfigMaps':
                  [{'stream.kafka.decoder.class.name':'JSONMessageDecoder'}]}}}""");
        String realtime = table.tableConfig().toJsonString().replace("OFFLINE", "REALTIME");
        return new TestTable(table.schema(), JsonUtils.stringToObject(realtime, TableConfig.class));
    }

    private void see(String name, Callable<Object> step) {
        try {
            _seen.setProperty(name, step.call().toString());
        } catch (Exception | Error e) {
            _seen.setProperty(name, ExceptionUtils.getStackTrace(e));
        }
    }

    private static String decode(TestTable table, String message) throws Exception {
        ConformingMessageDecoder decoder = new ConformingMessageDecoder();
        decoder.init(table.fieldsToRead(), null, table.tableConfig(), table.schema());
        return consume(table, decoder.decode(message.getBytes(UTF_8), new GenericRow()));
    }

    /** Extracts as Pinot's decoders do. The record must have no array or boolean, which they would convert. */
    private static String enrich(TestTable table, String record) throws Exception {
        Map<String, Object> fields = JsonUtils.jsonNodeToMap(Json.parse(record));
        Set<String> wanted = table.fieldsToRead();
        GenericRow row = new GenericRow();
        (wanted.isEmpty() ? fields.keySet() : wanted).forEach(field -> row.putValue(field, fields.get(field)));
        return consume(table, row);
    }

    private static String consume(TestTable table, GenericRow decoded) throws Exception {
        return report(table, process(table.newPipeline(), decoded));
    }

    /** The pipeline of Pinot 1.3 wraps its {@code CompositeTransformer}, and fills a result that it is given. */
    private static List<GenericRow> process(TransformPipeline pipeline, GenericRow row) throws Exception {
        try {
            return pipeline.processRow(row).getTransformedRows();
        } catch (NoSuchMethodError olderPinot) {
            TransformPipeline.Result result =
                    TransformPipeline.Result.class.getConstructor().newInstance();
            TransformPipeline.class
                    .getMethod("processRow", GenericRow.class, TransformPipeline.Result.class)
                    .invoke(pipeline, row, result);
            return result.getTransformedRows();
        }
    }

    private static String read(TestTable table, File segment) throws Exception {
        return report(table, Segments.read(table, segment).rows());
    }

    /** For each row, its record and the text of some columns. */
    private static String report(TestTable table, List<GenericRow> rows) {
        List<Map<String, String>> reports = new ArrayList<>();
        for (GenericRow row : rows) {
            Map<String, String> report = new TreeMap<>();
            report.put("record", table.plan().restore(row));
            for (String column : List.of("up", "ctx", "indexableExtras", "unindexableExtras", "rejectedRecord")) {
                report.put(column, row.isNullValue(column) ? null : (String) row.getValue(column));
            }
            reports.add(report);
        }
        return Json.write(reports);
    }
}
