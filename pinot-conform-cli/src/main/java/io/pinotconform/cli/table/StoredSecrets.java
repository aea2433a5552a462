package io.pinotconform.cli.table;

import io.pinotconform.cli.check.Finding;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.folder.Manifest;
import io.pinotconform.cli.folder.TableFolder;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.segment.SegmentSecrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.function.FailableSupplier;
import org.apache.pinot.spi.config.table.TableType;
import org.jspecify.annotations.Nullable;

/** Reads all rows of a table, to find those that still hold what its drop, hash and redact rules cover. */
public final class StoredSecrets {
    private final List<Finding> _findings = new ArrayList<>();

    private StoredSecrets() {}

    /** A problem for each segment that has such rows, or cannot be read. A table without rules is not read. */
    public static List<Finding> in(Table table) throws IOException {
        StoredSecrets secrets = new StoredSecrets();
        if (table instanceof LiveTable live) {
            for (TableDefinition half : live.halves()) {
                secrets.search(live, half);
            }
        } else {
            secrets.search(TableFolder.open(((LocalTable) table).folder()));
        }
        return secrets._findings;
    }

    private void search(TableFolder folder) throws IOException {
        SegmentSecrets secrets = searcher(folder.definition());
        if (secrets != null) {
            for (Manifest.Segment segment : folder.segments()) {
                search(secrets, segment.name(), () -> folder.checkedPath(segment));
            }
        }
    }

    private void search(LiveTable table, TableDefinition half) throws IOException {
        SegmentSecrets secrets = searcher(half);
        if (secrets == null) {
            return;
        }
        TableType type = half.tableConfig().getTableType();
        LiveSegments segments = new LiveSegments(table);
        long consuming = 0;
        try (ScratchFolder scratch = new ScratchFolder()) {
            for (LiveSegment segment : segments.list()) {
                if (segment.type() == type && !segment.isCommitted()) {
                    consuming++;
                } else if (segment.type() == type && segment.rows() != 0) {
                    search(secrets, segment.name(), () -> {
                        LiveSegments.Download download = segments.download(segment, scratch.resolve("segment"));
                        return download == null ? null : download.folder();
                    });
                }
            }
        }
        if (consuming > 0) {
            _findings.add(new Finding(
                    false,
                    "The rows of " + Console.count(consuming, "consuming segment") + " were not searched for dropped,"
                            + " hashed or redacted values, because only the servers have them. Such a segment follows"
                            + " the rules that the table had when it began. 'pinot-conform rewrite' commits it."));
        }
    }

    /** The files are null if the segment has been deleted. */
    private void search(SegmentSecrets secrets, String name, FailableSupplier<@Nullable Path, IOException> files)
            throws IOException {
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
