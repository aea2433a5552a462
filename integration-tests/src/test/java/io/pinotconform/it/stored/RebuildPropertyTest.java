package io.pinotconform.it.stored;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.RandomJson;
import io.pinotconform.engine.RandomTable;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.testng.annotations.Test;

/**
 * Random tables gain columns, and a task rebuilds segments from before and after that. The block has no URIs, current
 * ones, or ones that still name the old table. Every record restores as before, unless the task fails over the old
 * table. Search further with {@code -Dconform.rounds=500}, and elsewhere with {@code -Dconform.seed=2}.
 */
public class RebuildPropertyTest {
    private static final int ROUNDS = Integer.getInteger("conform.rounds", 18);
    private static final long SEED = Long.getLong("conform.seed", 1);
    private static final List<Task> TASKS = List.of(Task.MERGE, Task.REFRESH, Task.PURGE);

    private enum Uris {
        NONE,
        CURRENT,
        STALE
    }

    @Test
    public void aRebuildUnderAChangedSchemaKeepsEveryRecord() throws Exception {
        Random random = new Random(SEED);
        for (int round = 0; round < ROUNDS; round++) {
            RandomTable after = RandomTable.next(random);
            after.options().remove("fieldPathsToPreserveInputWithIndex");
            // Pinot cannot add a MAP or a time column to a segment that lacks it.
            RandomTable before = after.withColumns(after.columns().stream()
                    .filter(column -> random.nextBoolean() || column.type().matches("(MAP|TIME) .*"))
                    .toList());
            String input = Stream.generate(() -> RandomJson.record(random).toString())
                    .limit(30)
                    .collect(Collectors.joining("\n"));
            // Pinot's merge cannot write a multi-value BYTES column.
            boolean canMerge =
                    after.columns().stream().noneMatch(column -> column.type().equals("BYTES[]"));
            Task task = TASKS.get(canMerge ? round % 3 : 1 + round % 2);
            Uris uris = Uris.values()[round / 3 % 3];
            try {
                check(before.build(), after.build(), input, task, uris);
            } catch (AssertionError | Exception e) {
                throw new AssertionError(
                        "Seed %d, round %d, %s, URIs %s%n  before: %s%n  after: %s%n  %s"
                                .formatted(SEED, round, task, uris, before.columns(), after, e),
                        e);
            }
        }
    }

    private static void check(TestTable before, TestTable after, String input, Task task, Uris uris) throws Exception {
        try (TableFolder oldFiles = new TableFolder(before);
                TableFolder files = new TableFolder(after)) {
            File old = Segments.build(before, oldFiles, input);
            File recent = Segments.build(after, files, input);
            if (uris == Uris.NONE) {
                // Without the schema no stand-in is put behind a null map, and Pinot cannot build a column of those.
                after.schema().getComplexFieldSpecs().forEach(map -> map.setDefaultNullValue(Map.of("null", 0)));
            } else {
                after.options()
                        .setAll((uris == Uris.STALE ? oldFiles : files)
                                .tableWithUris()
                                .options()
                                .retain("schemaURI", "tableConfigURI"));
            }
            try {
                assertEquals(restored(after, task.run(after, files, old)), restored(before, old));
                assertEquals(restored(after, task.run(after, files, recent)), restored(after, recent));
            } catch (Error stopped) {
                if (uris != Uris.STALE || stopped instanceof AssertionError) {
                    throw stopped;
                }
                assertTrue(stopped.getMessage().contains("so that no row is lost"), stopped.toString());
            }
        }
    }

    private static List<String> restored(TestTable table, File segment) throws IOException {
        ConformPlan plan = table.plan();
        return Segments.read(table, segment).rows().stream()
                .map(row -> Json.canonical(Json.parse(plan.restore(row))))
                .toList();
    }
}
