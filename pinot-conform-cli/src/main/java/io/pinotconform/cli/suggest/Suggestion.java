package io.pinotconform.cli.suggest;

import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.sql.Names;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.config.internal.ReshapeOptions;
import io.pinotconform.engine.internal.inspect.TableInspector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** The table that a profile calls for, with a reason for each choice. */
public final class Suggestion {

    /** A Kafka topic to consume, in place of an offline table. */
    public record Stream(String topic, String brokers) {}

    /** One line of the explanation that the user is given. */
    public record Choice(String subject, String choice, String reason) {}

    private final Profile _profile;
    private final ColumnChooser _chooser;
    private final TableDraft _draft;
    private final Map<String, ColumnChoice> _columns = new LinkedHashMap<>();

    private final List<Choice> _choices = new ArrayList<>();

    private final List<String> _warnings = new ArrayList<>();
    private final List<String> _emailPaths = new ArrayList<>();
    private final Shape _shape;

    /** For records that need no reshaping. */
    public Suggestion(Profile profile, String name, @Nullable Integer maxColumns, @Nullable Stream stream) {
        this(new Survey(new Shape(), profile, Steering.NONE, false), name, maxColumns, stream);
    }

    /** Fails if Pinot would refuse the result, as it does some names. */
    public Suggestion(Survey survey, String name, @Nullable Integer maxColumns, @Nullable Stream stream) {
        Profile profile = survey.profile();
        _shape = survey.shape();
        _profile = profile;
        _chooser = new ColumnChooser(
                profile, name, List.of(), BlockOptions.parse(null).unindexableFieldSuffix());
        Optional.ofNullable(survey.steering().minFill()).ifPresent(_chooser::setMinFill);
        _draft = TableDraft.empty(name);
        if (stream != null) {
            _draft.consume(stream.topic(), stream.brokers(), FlushThreshold.rowsFor(profile));
        }
        _draft.block().setAll(_shape.options());
        _choices.addAll(_shape.choices());
        _warnings.addAll(_shape.warnings());

        List<Map.Entry<String, PathStats>> candidates = _chooser.candidates();
        TimeChooser times = new TimeChooser(profile);
        SteeredColumns steered = new SteeredColumns(survey.steering(), profile, _chooser, times);
        List<TimeChooser.Time> otlp = survey.steering().timeColumn() == null
                ? times.withFallback(stream != null || survey.isPartial())
                : List.of();
        if (otlp.isEmpty()) {
            chooseTime(times, steered.timeColumn(candidates), stream != null);
        } else {
            deriveTime(_chooser.chooseTime(otlp.get(0), false), _chooser.chooseTime(otlp.get(1), false));
        }
        for (Steering.Column asked : survey.steering().columns()) {
            if (!_columns.containsKey(asked.path())) {
                add(steered.choose(asked));
            }
        }
        _warnings.addAll(steered.warnings());
        for (Map.Entry<String, PathStats> path : _chooser.best(maxColumns)) {
            if (_columns.size() < Objects.requireNonNullElse(maxColumns, ColumnChooser.MAX_COLUMNS)
                    && !_columns.containsKey(path.getKey())) {
                add(_chooser.choose(path.getKey(), path.getValue()));
            }
        }
        if (candidates.isEmpty() && survey.steering().columns().isEmpty()) {
            _warnings.add("the table has no column for the records' own fields. " + whyNoColumn());
        }
        _choices.add(new Choice("indexableExtras", "JSON", "all other paths; compressed, with a path index"));
        _choices.add(new Choice(
                "unindexableExtras", "JSON", "blobs, and originals of converted values; stored in the same way"));
        if (stream != null) {
            _draft.keepRejects();
            _choices.add(
                    new Choice("rejectedRecord", "JSON", "messages that are rejected, which would otherwise be lost"));
            _choices.add(new Choice("misfitColumns", "STRING[]", "the columns that a row's values did not fit"));
            _choices.add(new Choice("(table)", "flush threshold", FlushThreshold.reasonFor(profile)));
        }
        _choices.add(new Choice(
                "(table)", "null handling", "without it a missing value would come back as Pinot's default"));
        _choices.add(new Choice(
                "(table)",
                "keepKeySpelling",
                "a key with dots comes back as it was written, and not as nested objects"));
        _choices.add(new Choice(
                "(table)",
                ReshapeOptions.KEEP_SHAPE,
                "a parsed string or a key-value array comes back as it was written"));
        profile.paths().forEach(this::unindexIfBlob);
        profile.paths().forEach(this::listIfSecret);
        profile.paths().forEach(this::listIfEmail);
        _draft.check();
    }

    /** The nearest name that Pinot takes for a table. It reserves a double underscore, and the endings of its types. */
    public static String tableName(String wanted) {
        String name =
                wanted.replaceAll("[^A-Za-z0-9_-]+", "_").replaceAll("__+", "_").replaceAll("_(OFFLINE|REALTIME)$", "");
        return name.matches("[_-]*") ? "logs" : name;
    }

    private void chooseTime(TimeChooser times, Optional<TimeChooser.Time> time, boolean required) {
        if (time.isPresent()) {
            add(_chooser.chooseTime(time.get(), true));
        } else if (!required) {
            _choices.add(new Choice("(table)", "no time column", times.whyNone()));
        } else {
            addDerivedTime("ingestionTime", "now()", "a realtime table needs a time column, and " + times.whyNone());
        }
    }

    private void deriveTime(ColumnChoice own, ColumnChoice fallback) {
        add(own);
        add(fallback);
        String time = Names.quoted(own.name());
        addDerivedTime(
                "eventTime",
                "CASE WHEN " + time + " > 0 THEN " + time + " ELSE " + Names.quoted(fallback.name()) + " END",
                "the time column: " + own.name() + ", or " + fallback.name() + " where that is missing or 0");
    }

    private void addDerivedTime(String wanted, String function, String reason) {
        String name = _chooser.freeName(wanted);
        add(new ColumnChoice(
                name,
                name,
                List.of(),
                DataType.TIMESTAMP,
                false,
                List.of(),
                ColumnChoice.Storage.RANGE,
                "TIMESTAMP",
                List.of(),
                reason,
                null,
                0,
                null));
        _draft.derive(name, function);
    }

    private String whyNoColumn() {
        String unsplit = _shape.whyNotSplit();
        if (unsplit != null) {
            return "The array " + unsplit + ".";
        }
        return _profile.largestLeaves()
                .findFirst()
                .map(path -> "Most bytes are at '" + path.getKey() + "', which gets none: "
                        + _chooser.objection(path.getKey(), path.getValue()) + ".")
                .orElse("The records are empty.");
    }

    private void listIfEmail(String path, PathStats stats) {
        if (stats.holdsEmail()) {
            _emailPaths.add(path);
            _choices.add(new Choice(
                    path,
                    "redact?",
                    Profile.isFolded(path)
                            ? "its keys or values hold e-mail addresses. They are kept unless you drop the path"
                            : "it holds e-mail addresses. They are kept unless you add email to patternsToRedact"));
        }
    }

    private void add(ColumnChoice column) {
        _columns.put(column.path(), column);
        _draft.add(column);
        if (column.caveat() != null) {
            _warnings.add(column.caveat());
        }
        String from = column.name().equals(column.path()) ? "" : "from '" + column.path() + "'; ";
        _choices.add(new Choice(column.name(), column.typeName(), from + column.reason()));
    }

    private void unindexIfBlob(String path, PathStats stats) {
        if (!ColumnChooser.isBlob(stats) || _chooser.isSuffixed(path)) {
            return;
        }
        KeyPattern pattern;
        try {
            pattern = KeyPattern.of(path);
        } catch (IllegalArgumentException e) {
            // No pattern spells this path, so it stays in the indexable extras.
            return;
        }
        if (_columns.keySet().stream().noneMatch(pattern::covers)) {

            _draft.block().unindex(path);
            _choices.add(new Choice(
                    path,
                    "unindexed",
                    stats.meanBytes() + " bytes on average, so it is kept apart from the other paths"));
        }
    }

    private void listIfSecret(String path, PathStats stats) {
        String kept = " It is kept unless you add it to fieldPathsToDrop";
        if (stats.hasSecretName() || stats.hasSecretValues()) {
            _choices.add(new Choice(
                    path,
                    "drop?",
                    (stats.hasSecretName() ? "its name looks" : "a value looks") + " like a secret." + kept));
        }
        stats.secretKeysInArrays()
                .forEach(key ->
                        _choices.add(new Choice(path + ".**." + key, "drop?", "its name looks like a secret." + kept)));
    }

    /** Where the path's values go, and why. Empty for an object, whose members go their own ways. */
    Choice placeOf(String path, PathStats stats, TableInspector table) {
        ColumnChoice column = _columns.get(path);
        if (column != null) {
            return new Choice(path, column.name() + " " + column.typeName(), column.reason());
        }
        if (!Profile.isLeaf(stats)) {
            return new Choice(path, "", "");
        }
        String objection = _chooser.objection(path, stats);
        return new Choice(
                path,
                Objects.requireNonNull(table.columnOf(path), "A suggested table stores every path"),
                objection == null ? "other paths are more often filtered by; --max-columns takes more" : objection);
    }

    boolean hasColumnFor(String path) {
        return _columns.containsKey(path);
    }

    public List<Choice> choices() {
        return _choices;
    }

    /** The choices about paths that settle what a record is. A repair is among the {@link #warnings}. */
    public List<Choice> reshaping() {
        return _shape.choices().stream()
                .filter(choice -> !choice.subject().equals("(table)"))
                .toList();
    }

    public List<String> warnings() {
        return _warnings;
    }

    /** The paths that hold e-mail addresses. */
    public List<String> emailPaths() {
        return _emailPaths;
    }

    public List<ColumnChoice> columns() {
        return List.copyOf(_columns.values());
    }

    public TableDraft draft() {
        return _draft;
    }

    /** Writes profile.html into a folder that exists. */
    public void writePage(Path folder) throws IOException {
        ProfilePage.write(this, _profile, folder.resolve("profile.html"));
    }
}
