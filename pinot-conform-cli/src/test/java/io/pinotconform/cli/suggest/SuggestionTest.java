package io.pinotconform.cli.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.internal.inspect.TableInspector;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Holds what suggest chooses against what the engine then does with the same records. */
public class SuggestionTest {
    private static final List<Function<Random, String>> SCALARS = List.of(
            random -> "null",
            random -> "" + random.nextBoolean(),
            random -> "'" + random.nextBoolean() + "'",
            random -> "" + random.nextInt(500),
            random -> "'" + random.nextInt(500) + "'",
            random -> "'00" + random.nextInt(500) + "'",
            random -> "" + random.nextDouble(),
            random -> "9".repeat(25) + random.nextInt(10),
            random -> "'" + "9".repeat(25) + random.nextInt(10) + "'",
            random -> "1e" + (300 + random.nextInt(2000)),
            random -> "'%d,%02d'".formatted(random.nextInt(500), random.nextInt(100)),
            random -> "'%d,%03d.5'".formatted(1 + random.nextInt(500), random.nextInt(1000)),
            random -> "'word" + random.nextInt(50) + "'",
            random -> "" + (1_790_000_000L + random.nextInt(1000)),
            random -> "" + (1_790_000_000_000L + random.nextInt(1000)),
            random -> "'2026-03-%02dT10:00:00Z'".formatted(1 + random.nextInt(28)),
            random -> "'2026-%02d-%02d'".formatted(1 + random.nextInt(20), 1 + random.nextInt(40)),
            random -> "'%d-03-14'".formatted(1900 + random.nextInt(200)),
            random -> "'%d/03/%d'".formatted(13 + random.nextInt(15), 1950 + random.nextInt(50)),
            random -> "'%d/03/2026'".formatted(13 + random.nextInt(15)),
            random -> "{'x':" + random.nextInt(9) + "}");

    private static final List<String> KEYS =
            List.of("ts", "created_at", "when", "a", "b.c", "d e", "f_noIndex", "g_noIndex.h", "i", "j");

    private static Profile profile(List<byte[]> records) throws IOException {
        Profiler profiler = new Profiler();
        for (byte[] record : records) {
            profiler.add(record, false);
        }
        return profiler.finish();
    }

    private static byte[] record(String members) {
        return ("{" + members + "}").replace('\'', '"').getBytes(UTF_8);
    }

    @DataProvider
    Object[][] timesThatNoTimeColumnTakes() {
        return new Object[][] {
            {"0001-01-01T00:00:00Z", "TIMESTAMP"},
            {"1965-03-14", "TIMESTAMP"},
            {"2999-12-31", "TIMESTAMP"},
            {"2026-13-45", "STRING"},
            {"2026-03-01T24:00:00Z", "STRING"},
            {"14/03/1965", "TIMESTAMP"}
        };
    }

    @Test(dataProvider = "timesThatNoTimeColumnTakes")
    public void aTimeThatWouldNeverFillIsPassedOver(String time, String type) throws IOException {
        Profile profile = profile(List.of(record("'time':'" + time + "','seen':'2026-03-14T10:00:00Z'")));
        assertEquals(
                new Suggestion(profile, "logs", 9, null)
                        .columns().stream()
                                .map(column -> column.name() + " " + column.typeName())
                                .toList(),
                List.of("seen TIMESTAMP", "time " + type));
    }

    @Test
    public void everyChosenColumnIsFilledAsItsProfileSays() throws IOException {
        Set<String> chosenTypes = new HashSet<>();
        for (int seed = 0; seed < 40; seed++) {
            List<byte[]> records = sample(new Random(seed));
            Profile profile = profile(records);
            Suggestion suggestion = new Suggestion(profile, "logs", null, null);
            ConformPlan plan = suggestion.draft().definition().plan();
            Conformer conformer = plan.newConformer();
            TableInspector table = new TableInspector(plan.roles());
            List<GenericRow> rows = records.stream()
                    .map(record -> conformer.conform(record, 0, record.length, new GenericRow()))
                    .toList();
            for (ColumnChoice column : suggestion.columns()) {
                PathStats stats = profile.paths().get(column.path());
                long offered = stats.filled() - stats.emptyArrays();
                long filled = rows.stream()
                        .filter(row -> row.getValue(column.name()) != null && !row.isNullValue(column.name()))
                        .count();
                assertTrue(
                        filled > 0 && filled >= offered * ColumnChooser.STABLE_SHARE,
                        "Seed " + seed + ": " + filled + " of " + offered + " values fill " + column);
                assertEquals(table.columnOf(column.path()), column.name());
                chosenTypes.add(column.typeName());
            }
        }
        assertTrue(
                chosenTypes.containsAll(List.of(
                        "TIMESTAMP", "LONG", "DOUBLE", "BIG_DECIMAL", "BOOLEAN", "STRING", "LONG[]", "STRING[]")),
                chosenTypes.toString());
    }

    private static List<byte[]> sample(Random random) {
        List<Function<Random, String>> fields =
                KEYS.stream().map(key -> field(key, random)).toList();
        return IntStream.range(0, 100)
                .mapToObj(i ->
                        record(fields.stream().map(field -> field.apply(random)).collect(Collectors.joining(","))))
                .toList();
    }

    /** A member with a usual and a stray kind of value, alone or in arrays. */
    private static Function<Random, String> field(String key, Random choices) {
        Function<Random, String> usual = SCALARS.get(choices.nextInt(SCALARS.size()));
        Function<Random, String> stray = SCALARS.get(choices.nextInt(SCALARS.size()));
        double strayShare = List.of(0.0, 0.05, 0.3).get(choices.nextInt(3));
        double arrayShare = List.of(0.0, 0.0, 0.0, 0.6, 1.0).get(choices.nextInt(5));
        Function<Random, String> scalar = random -> (random.nextDouble() < strayShare ? stray : usual).apply(random);
        return random -> "'" + key + "':"
                + (random.nextDouble() < arrayShare
                        ? IntStream.range(0, random.nextInt(20))
                                .mapToObj(i -> scalar.apply(random))
                                .collect(Collectors.joining(",", "[", "]"))
                        : scalar.apply(random));
    }
}
