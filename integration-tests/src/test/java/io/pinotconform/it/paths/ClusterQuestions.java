package io.pinotconform.it.paths;

import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.it.controller.RestApi;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.pinot.common.utils.FileUploadDownloadClient;
import org.apache.pinot.common.utils.TarCompressionUtils;

/** The random queries of the property tests, on both engines of a running cluster. */
public record ClusterQuestions(RestApi controller, RestApi broker) {
    private static final int QUERIES = 30;

    /** The refusals that the manual names. */
    private static final Pattern REFUSED = Pattern.compile("cannot go by element");

    /** The answers that are not the model's. */
    public List<String> faults(long seed) throws Exception {
        Random random = new Random(seed);
        List<String> faults = new ArrayList<>();
        NestedQueries nested = new NestedQueries(random);
        String table = load("nested", seed, nested.definition(), nested.records());
        String ids = load(
                "ids",
                seed,
                Json.of("{'columns':{'n':'INT'}}"),
                IntStream.range(0, nested.records().size())
                        .mapToObj(n -> "{\"n\":" + n + "}")
                        .toList());
        for (int i = 0; i < QUERIES; i++) {
            RandomQueries.Query query = nested.next();
            Answers.fault(
                            table,
                            query,
                            () -> ask(query.sql()
                                    .replace("events", table)
                                    .replace("FROM ids", "FROM " + ids)
                                    .replace("ids.n", ids + ".n")))
                    .ifPresent(faults::add);
        }
        RandomData data = new RandomData(random);
        data.changeValues();
        data.changeLayout();
        List<JsonNode> records =
                IntStream.range(0, 30).<JsonNode>mapToObj(data::record).toList();
        String flat = load(
                "flat",
                seed,
                data.definition(),
                records.stream().map(Json::write).toList());
        RandomQueries queries = new RandomQueries(
                random, data, records.stream().map(PathModel::nested).toList());
        for (int i = 0; i < QUERIES; i++) {
            RandomQueries.Query query = queries.next();
            for (String engine :
                    query.isExact() ? List.<String>of() : List.of("", "SET useMultistageEngine = true; ")) {
                Answers.fault(
                                flat + " " + engine,
                                query,
                                () -> ask(engine + query.sql().replace("events", flat)))
                        .filter(fault ->
                                engine.isEmpty() || !REFUSED.matcher(fault).find())
                        .ifPresent(fault -> faults.add(fault + "\n" + data.definition()));
            }
        }
        return faults;
    }

    private String load(String kind, long seed, JsonNode definition, List<String> records) throws Exception {
        String name = kind + Long.toHexString(seed);
        TestTable table = QueriedTable.table(definition, QueriedTable.Index.NONE);
        table.schema().setSchemaName(name);
        table.schema().setEnableColumnBasedNullHandling(true);
        table.tableConfig().setTableName(name + "_OFFLINE");
        controller.add(kind.equals("ids") ? table.withoutBlock() : table);
        try (TableFolder files = new TableFolder(table);
                FileUploadDownloadClient client = new FileUploadDownloadClient()) {
            File archive = files.folder().resolve("segment.tar.gz").toFile();
            TarCompressionUtils.createCompressedTarFile(
                    Segments.build(table, files, String.join("\n", records)), archive);
            client.uploadSegment(URI.create(controller.url("/v2/segments")), "segment", archive, name);
        }
        for (int look = 0;
                answer("SELECT COUNT(*) FROM " + name)
                                .at("/resultTable/rows/0/0")
                                .asInt()
                        < records.size();
                look++) {
            assertTrue(look < 600, "The rows of " + name + " did not come");
            Thread.sleep(100);
        }
        return name;
    }

    private JsonNode answer(String sql) throws Exception {
        return broker.post("/query/sql", Json.write(Map.of("sql", sql))).json();
    }

    private List<List<Object>> ask(String sql) throws Exception {
        JsonNode answer = answer(sql);
        if (!answer.get("exceptions").isEmpty()) {
            throw new IOException(answer.at("/exceptions/0/message").asText());
        }
        return answer.at("/resultTable/rows")
                .valueStream()
                .map(row -> row.valueStream()
                        .map(cell ->
                                cell.isNull() ? null : (Object) (cell.isArray() ? Json.write(cell) : cell.asText()))
                        .toList())
                .toList();
    }
}
