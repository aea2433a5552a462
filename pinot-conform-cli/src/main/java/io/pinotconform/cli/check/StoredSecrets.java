package io.pinotconform.cli.check;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.segment.SegmentSecrets;
import io.pinotconform.cli.store.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reads all rows of a table, to find those that still hold what its drop, hash and redact rules cover. */
public final class StoredSecrets {
    private final List<Finding> _findings = new ArrayList<>();

    private StoredSecrets() {}

    /** A problem for each segment that has such rows, or cannot be read. A table without rules is not read. */
    public static List<Finding> in(Table table) throws IOException {
        StoredSecrets secrets = new StoredSecrets();
        for (TableDefinition config : table.tableConfigs()) {
            secrets.search(table, config);
        }
        return secrets._findings;
    }

    private void search(Table table, TableDefinition config) throws IOException {
        SegmentSecrets secrets = searcher(config);
        if (secrets == null) {
            return;
        }
        long consuming = table.forEachSegment(config, (name, files) -> search(secrets, name, files));
        if (consuming > 0) {
            _findings.add(new Finding(
                    false,
                    "The rows of " + Console.count(consuming, "consuming segment") + " were not searched for dropped,"
                            + " hashed or redacted values, because only the servers have them. Such a segment follows"
                            + " the rules that the table had when it began. 'pinot-conform rewrite' commits it."));
        }
    }

    private void search(SegmentSecrets secrets, String name, IOSupplier<@Nullable Path> files) throws IOException {
        try {
            Path segment = files.get();
            List<String> found = segment == null ? List.of() : secrets.findAll(segment);
            if (!found.isEmpty()) {
                _findings.add(new Finding(
                        true,
                        "The segment " + name + " still holds values that the table's rules cover: "
                                + String.join("; ", found) + ". Run 'pinot-conform rewrite' to take them out."));
            }
        } catch (Failure e) {
            _findings.add(new Finding(
                    true, "A segment could not be searched for dropped, hashed or redacted values. " + e.getMessage()));
        }
    }

    /** Null if the table has no rules, or has problems that the other checks list. */
    private static @Nullable SegmentSecrets searcher(TableDefinition table) {
        try {
            return table.secretRules().isEmpty() ? null : new SegmentSecrets(table.plan());
        } catch (Failure e) {
            return null;
        }
    }
}
