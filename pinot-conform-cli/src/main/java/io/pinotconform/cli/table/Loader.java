package io.pinotconform.cli.table;

import static io.pinotconform.cli.output.Console.count;

import com.google.common.base.Throwables;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.plugin.ConformingRecordReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;

/** Adds files to a table folder, one segment each. */
public final class Loader {
    /** What a load added. */
    public record Summary(long rows, long filtered, int segments) {}

    private final TableDefinition _definition;
    private final ConformPlan _plan;
    private final Console _console;

    /** Fails if the table's definition has problems. */
    public Loader(TableDefinition definition, Console console) {
        _definition = definition;
        _plan = definition.validatedPlan();
        _console = console;
    }

    /** Loads all the files that the folder does not hold yet, or fails and leaves it as it was. */
    public Summary load(List<Path> paths, Path folder) throws IOException {
        List<InputFile> files = paths.stream().map(InputFile::new).toList();
        warn();
        long rows = 0;
        long filtered = 0;
        int segments = 0;
        try (FolderUpdate update = new FolderUpdate(folder, _definition)) {
            for (InputFile file : files) {
                InputFile.Content content = file.content();
                if (isLoaded(file, content, update.inputs())) {
                    continue;
                }
                checkGrowth(file, content, update.inputs());
                String name = segmentName(update.inputs().size(), content);
                SegmentBuilder.Counts counts = build(file, update.stagingPath(name));
                if (!file.content().equals(content)) {
                    throw new Failure(
                            file.path() + " changed while it was read. Load a copy, or wait until it is done.");
                }
                filtered += counts.filtered();
                if (counts.rows() > 0) {
                    update.add(new Manifest.Input(
                            file.origin(),
                            content.bytes(),
                            content.sha256(),
                            List.of(new Manifest.Segment(name, counts.rows()))));
                    rows += counts.rows();
                    segments++;
                }
            }
            update.commit();
        }
        return new Summary(rows, filtered, segments);
    }

    private void warn() {
        List<String> withoutNulls = _definition.columnsWithoutNulls().stream()
                .map(FieldSpec::getName)
                .filter(_plan.layout().columnPaths()::containsKey)
                .toList();
        if (!withoutNulls.isEmpty()) {
            _console.note("warning: null handling is off for " + String.join(", ", withoutNulls)
                    + ". A value there that equals the column's default will be restored as missing. To keep it, "
                    + (_definition.schema().isEnableColumnBasedNullHandling()
                            ? "remove \"notNull\" from the column."
                            : "set \"nullHandlingEnabled\": true in tableIndexConfig."));
        }
        if (_definition.tableConfig().getTableType() == TableType.REALTIME) {
            _console.note("note: this is a REALTIME table config. Its columns, indexes and transforms apply;"
                    + " its stream, upsert, dedup and aggregation settings do not.");
        }
    }

    private boolean isLoaded(InputFile file, InputFile.Content content, List<Manifest.Input> loaded) {
        for (Manifest.Input earlier : loaded) {
            if (earlier.sha256().equals(content.sha256())) {
                _console.note("Skipped " + file.path() + ": the same content is already loaded, from " + earlier.file()
                        + ".");
                return true;
            }
        }
        return false;
    }

    /** A log that was loaded and then written to starts with records that the folder has. */
    private void checkGrowth(InputFile file, InputFile.Content content, List<Manifest.Input> loaded) {
        List<Manifest.Input> shorter = loaded.stream()
                .filter(earlier -> earlier.bytes() < content.bytes())
                .sorted(Comparator.comparingLong(Manifest.Input::bytes))
                .toList();
        List<InputFile.Content> starts =
                file.starts(shorter.stream().map(Manifest.Input::bytes).toList());
        for (int i = 0; i < shorter.size(); i++) {
            Manifest.Input earlier = shorter.get(i);
            if (!starts.get(i).sha256().equals(earlier.sha256())) {
                continue;
            }
            if (earlier.file().equals(file.origin())) {
                throw new Failure(file.path() + " has grown since its first " + count(earlier.bytes(), "byte")
                        + " were loaded, and those records would be stored twice."
                        + " Load only the new lines, or give another folder as --out.");
            }
            _console.note("warning: " + file.path() + " starts with all that was loaded from " + earlier.file()
                    + ", so those records are stored twice.");
        }
    }

    private String segmentName(int position, InputFile.Content content) {
        String table = _definition.name().replaceAll("[^A-Za-z0-9_-]", "_");
        return String.format(Locale.ROOT, "%s_%06d_%.12s", table, position, content.sha256());
    }

    private SegmentBuilder.Counts build(InputFile file, Path segment) {
        StrictReader reader = new StrictReader(new ConformingRecordReader(_plan, new RefuseRejects()));
        SegmentBuilder.Counts counts;
        try (reader) {
            reader.init(file.path().toFile(), null, null);
            if (!reader.hasNext()) {
                _console.note("warning: " + file.path() + " holds no records.");
                return new SegmentBuilder.Counts(0, 0, 0);
            }
            counts = SegmentBuilder.build(_definition.tableConfig(), _definition.schema(), reader, segment);
        } catch (Exception e) {
            throw explain(file, reader.records(), e);
        }
        long lost = reader.records() - counts.rows() - counts.filtered();
        if (lost > 0) {
            throw new Failure(file.path() + ": Pinot's transforms failed on " + count(lost, "record")
                    + ". Turn continueOnError off to see the first error.");
        }
        if (counts.incomplete() > 0) {
            _console.note("warning: " + file.path() + ": a transform failed on " + count(counts.incomplete(), "record")
                    + ", which continueOnError kept without its result.");
        }
        return counts;
    }

    private Failure explain(InputFile file, long records, Exception thrown) {
        List<Throwable> causes = Throwables.getCausalChain(thrown);
        for (Throwable cause : causes) {
            if (cause instanceof RejectedRecordException || cause instanceof UncheckedIOException) {
                return new Failure(String.valueOf(cause.getMessage()), thrown);
            }
        }
        // Pinot wraps an error on a row twice, and may quote the row, in which a transform's source can be a dropped
        // path. So can the first cause.
        if (causes.size() > 2 && String.valueOf(thrown.getMessage()).contains("while reading")) {
            String step = StringUtils.substringBefore(causes.get(1).getMessage(), " for record");
            String why = _definition.droppedPaths().isEmpty()
                    ? Failure.reason(thrown)
                    : Throwables.getRootCause(thrown).getClass().getSimpleName();
            return new Failure(file.path() + ", record " + records + ": " + step + ": " + why, thrown);
        }
        return new Failure(file.path() + ": Pinot could not build the segment: " + Failure.reason(thrown), thrown);
    }
}
