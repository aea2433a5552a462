package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.cli.suggest.ColumnChoice;
import io.pinotconform.cli.suggest.Suggestion;
import io.pinotconform.engine.Conformer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A suggested table holds the numbers and dates that a person reads in the file, or says what is in doubt. */
public class SuggestedValuesTest extends CommandTestBase {
    private static final Path INPUTS = Path.of("src/test/resources/suggested");

    @DataProvider
    Object[][] columns() {
        return new Object[][] {
            {"90|1500", "LONG", "90|1500", ""},
            {" 7 |+2|1e3|.5|-1.5E-1", "DOUBLE", "7.0|2.0|1000.0|0.5|-0.15", ""},
            {"0,50|1.234|12", "DOUBLE", "0.5|1234.0|12.0", ""},
            {"1,234|0.5|1,23,456", "DOUBLE", "1234.0|0.5|123456.0", ""},
            {"1,234,567|1,234", "LONG", "1234567|1234", ""},
            {"1\u00a0234,5|2 000", "DOUBLE", "1234.5|2000.0", ""},
            {"1'234.5", "DOUBLE", "1234.5", ""},
            {"9.100|12.500", "DOUBLE", "9.1|12.5", ""},
            {"NA|n/a|-|4", "LONG", "null|null|null|4", ""},
            {"1|2|3|4|many", "LONG", "1|2|3|4|null", ""},
            {"TRUE|False", "BOOLEAN", "true|false", ""},
            {"007|12|13|14|15", "STRING", "007|12|13|14|15", ""},
            {"+4930123456", "STRING", "+4930123456", ""},
            {"192.168.100.200", "STRING", "192.168.100.200", ""},
            {"NA|EU", "STRING", "NA|EU", ""},
            {"1,234|5", "STRING", "1,234|5", "numberFormats"},
            {"1.001|1.002|1.003|1.004|1.005|2,5", "DOUBLE", "1001.0|1002.0|1003.0|1004.0|1005.0|2.5", "numberFormats"},
            {"1.2.10", "STRING", "1.2.10", ""},
            {"1.5|2,5", "STRING", "1.5|2,5", "compares as text"},
            {"03/04/2024", "STRING", "03/04/2024", "dateFormats"},
            {
                "13/04/2024|04/13/2024|1/2/2024|1/3/2024",
                "STRING",
                "13/04/2024|04/13/2024|1/2/2024|1/3/2024",
                "dateFormats"
            },
            {"03/04/2024|13/04/2024|NA", "TIMESTAMP", "2024-04-03T00:00:00Z|2024-04-13T00:00:00Z|null", ""},
            {"3 May 2024|13 March 1965", "TIMESTAMP", "2024-05-03T00:00:00Z|1965-03-13T00:00:00Z", ""},
            {"Mar 3, 2024 1:05 PM", "TIMESTAMP", "2024-03-03T13:05:00Z", ""},
            {"Sun Mar  3 09:00:01 2024", "TIMESTAMP", "2024-03-03T09:00:01Z", ""},
            {"2024-03-01 09:00:00.125 UTC", "TIMESTAMP", "2024-03-01T09:00:00.125Z", ""},
            {
                "2024-07-01 09:00:00 CEST|2024-01-01 09:00:00 CET",
                "TIMESTAMP",
                "2024-07-01T07:00:00Z|2024-01-01T08:00:00Z",
                ""
            },
            {"2024-03-01 09:00:00 -03", "TIMESTAMP", "2024-03-01T12:00:00Z", ""},
            {"2024-07-01 09:00:00.123456789 +0800 CST m=+0.001234567", "TIMESTAMP", "2024-07-01T01:00:00.123Z", ""},
            {"2024-03-01 09:00:00 IST", "STRING", "2024-03-01 09:00:00 IST", "the zone IST"},
            {"2024-03-01 09:00:00 +0200 was late", "STRING", "2024-03-01 09:00:00 +0200 was late", ""},
            {
                "03/04/2024|2024-03-05|6 March 2024|Mar 7, 2024",
                "STRING",
                "03/04/2024|2024-03-05|6 March 2024|Mar 7, 2024",
                "several forms"
            },
            {"03-MAR-24", "TIMESTAMP", "2024-03-03T00:00:00Z", "two digits"},
        };
    }

    @Test(dataProvider = "columns")
    public void aColumnHoldsWhatItsStringsMean(String strings, String type, String values, String warning)
            throws IOException {
        List<byte[]> records = new ArrayList<>();
        for (String string : strings.split("\\|", -1)) {
            records.add(JSON.writeValueAsBytes(Map.of("v", string)));
        }
        for (boolean areCells : new boolean[] {false, true}) {
            Profiler profiler = new Profiler();
            for (byte[] record : records) {
                profiler.add(record, areCells);
            }
            Suggestion suggestion = new Suggestion(profiler.finish(), "logs", 9, null);
            assertEquals(
                    suggestion.columns().stream().map(ColumnChoice::typeName).toList(), List.of(type));
            Conformer conformer = suggestion.draft().definition().plan().newConformer();
            assertEquals(
                    records.stream()
                            .map(record -> shown(conformer.conform(record, 0, record.length, new GenericRow()), type))
                            .collect(Collectors.joining("|")),
                    values);
            String warnings = String.join("\n", suggestion.warnings());
            assertTrue(warning.isEmpty() ? warnings.isEmpty() : warnings.contains(warning), warnings);
        }
    }

    private static String shown(GenericRow row, String type) {
        Object value = row.isNullValue("v") ? null : row.getValue("v");
        return String.valueOf(
                value instanceof Long millis && type.equals("TIMESTAMP") ? Instant.ofEpochMilli(millis) : value);
    }

    @DataProvider
    Object[][] files() {
        return new Object[][] {
            {"nginx-quoted.jsonl", "time_local", "COUNT(*), MAX(request_time)", "body_bytes_sent > 1000", "8 12.5"},
            {"date-and-timestamp.jsonl", "timestamp", "COUNT(*)", "\"timestamp\" >= '2024-03-01 09:00:06'", "6"},
            {"german-utf8.csv", "Datum", "COUNT(*), SUM(Betrag)", "Betrag > 5", "7 59.5"},
            {"na-heavy.csv", "", "SUM(qty)", "id >= 0", "16000"},
            {"report.csv", "created", "COUNT(*), SUM(amount)", "paid = true", "6 18003"},
        };
    }

    @Test(dataProvider = "files")
    public void aLoadedFileAnswersRightly(String file, String time, String select, String where, String answer)
            throws IOException {
        Path input = INPUTS.resolve(file);
        run("load", input, "--out", _out).succeeds();
        assertEquals(
                JSON.readTree(_out.resolve("table.json").toFile())
                        .at("/segmentsConfig/timeColumnName")
                        .asText(),
                time);
        assertEquals(answer("SELECT " + select + " FROM logs WHERE " + where), answer);
        if (file.endsWith(".jsonl")) {
            assertEquals(trees(restored()), trees(Files.readAllLines(input)));
        }
    }

    @Test
    public void aCellWithAThousandsPointIsNoJsonNumber() throws IOException {
        run("load", file("a.csv", "n;m;k", "1.234;1.234;1,234", "0,5;2.000;2,000", "NA;3;4"), "--out", _out)
                .succeeds("the points at 'm'", "the commas at 'k'", "\"numberFormats\": {\"k\"");
        assertEquals(answer("SELECT SUM(n) FROM logs"), "1234.5");
        assertEquals(
                trees(restored()).stream()
                        .map(record -> record.get("n").asText())
                        .toList(),
                List.of("1.234", "0,5", "NA"));
    }

    @Test
    public void aTypeThatTheUserGivesHolds() throws IOException {
        Path input = file("a.jsonl", "{\"n\":\"1.234,5\",\"day\":\"13 Mar 2024\",\"version\":\"1.10\"}");
        run("load", input, "--out", _out, "--column", "n:FLOAT", "--column", "day:STRING")
                .succeeds();
        assertEquals(answer("SELECT SUM(n) FROM logs WHERE \"day\" = '13 Mar 2024' AND version <> '1.1'"), "1234.5");
    }

    @Test
    public void promoteChoosesNoFormatThatWouldChangeAnAnswer() throws IOException {
        load(file(
                        "a.jsonl",
                        "{\"price\":\"1.234,5\",\"due\":\"2024-03-01\",\"sentAt\":1709283606}",
                        "{\"price\":\"12,5\",\"due\":\"2024-04-01\",\"sentAt\":1709283999}"))
                .succeeds();
        String sql = "SELECT COUNT(*) n FROM logs WHERE price = '12,5' AND due LIKE '2024-04%' AND sentAt = 1709283999";
        assertEquals(run("query", _out, sql, "--format=json").out(), "{\"n\":1}\n");
        run("promote", _out, "price", "due", "sentAt").succeeds();
        assertEquals(run("query", _out, sql, "--format=json").out(), "{\"n\":1}\n");
    }

    @DataProvider
    Object[][] badFormats() {
        return new Object[][] {
            {"{'http.status': {'thousands': '.'}}", "the thousands separator '.'"},
            {"{'http.status': {'decimals': ','}}", "Did you mean 'decimal'"},
            {"{'http.status': ','}", "numberFormats.http.status"},
            {"{'level': {'decimal': ','}}", "has numberFormats, but is"},
            {"{'nowhere': {'decimal': ','}}", "numberFormats names 'nowhere'"},
        };
    }

    @Test(dataProvider = "badFormats")
    public void aFormatThatCannotWorkIsRefused(String formats, String message) throws IOException {
        JsonNode value = JSON.readTree(formats.replace('\'', '"'));
        Path table = edited(
                TABLE,
                json -> json.withObject("/ingestionConfig/enrichmentConfigs/0/properties")
                        .set("numberFormats", value));
        Outcome outcome = run("check", "--schema", SCHEMA, "--table", table).exits(1);
        assertTrue((outcome.out() + outcome.err()).contains(message), outcome.toString());
    }

    @Test
    public void aFormatMayComeBeforeTheColumnThatPromoteIsAdding() throws IOException {
        Path table = edited(TABLE, json -> {
            ObjectNode options = json.withObject("/ingestionConfig/enrichmentConfigs/0/properties");
            options.putObject("numberFormats").putObject("price").put("decimal", ",");
            options.putArray("pendingPaths").add("price");
        });
        run("check", "--schema", SCHEMA, "--table", table).succeeds();
    }

    private String answer(String sql) throws IOException {
        return JSON.readTree(
                        run("query", _out, sql, "--format", "json").succeeds().out())
                .valueStream()
                .map(number -> number.decimalValue().stripTrailingZeros().toPlainString())
                .collect(Collectors.joining(" "));
    }

    private static List<JsonNode> trees(List<String> lines) throws IOException {
        List<JsonNode> trees = new ArrayList<>();
        for (String line : lines) {
            trees.add(JSON.readTree(line));
        }
        return trees;
    }
}
