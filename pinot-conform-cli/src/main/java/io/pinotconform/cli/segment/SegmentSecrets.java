package io.pinotconform.cli.segment;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.internal.rewrite.SecretFinder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.readers.GenericRow;

/** Searches segments for what a table's drop, hash and redact rules cover. It belongs to one thread. */
public final class SegmentSecrets {
    private final Layout _layout;
    private final SecretFinder _finder;

    public SegmentSecrets(ConformPlan plan) {
        _layout = plan.roles();
        _finder = new SecretFinder(plan);
    }

    /** A clause for each rule that rows break, with their number. It quotes no value. */
    public List<String> findAll(Path segment) throws IOException {
        return find(segment, false);
    }

    /** It stops at the first such row. */
    public boolean holdsAny(Path segment) throws IOException {
        return !find(segment, true).isEmpty();
    }

    private List<String> find(Path segment, boolean stopsAtFirst) throws IOException {
        List<String> found = new ArrayList<>();
        try (SegmentRows rows = new SegmentRows(segment)) {
            Map<String, Long> counts = new TreeMap<>();
            GenericRow row = new GenericRow();
            for (int index = 0; index < rows.count() && !(stopsAtFirst && !counts.isEmpty()); index++) {
                try {
                    _finder.rulesBrokenBy(rows.read(index, row)).forEach(rule -> counts.merge(rule, 1L, Long::sum));
                } catch (RuntimeException e) {
                    // Its message could quote a value.
                    throw new Failure("Row " + (index + 1) + " of the segment "
                            + rows.metadata().getName() + " does not restore, with a "
                            + e.getClass().getSimpleName() + ".");
                }
            }
            counts.forEach((rule, count) -> found.add(Console.count(count, "row") + " under " + rule));
            // The table no longer says which path such a column had.
            List<String> removed = Stream.concat(rows.columns().stream(), rows.unreadableColumns().stream())
                    .filter(column -> !_layout.schema().hasColumn(column))
                    .sorted()
                    .toList();
            if (!removed.isEmpty() && !BuildNotes.followsRules(segment, _layout.config())) {
                found.add("the removed columns " + removed + ", which are older than the rules");
            }
        }
        return found;
    }
}
