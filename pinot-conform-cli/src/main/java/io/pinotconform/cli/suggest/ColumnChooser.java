package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.count;
import static io.pinotconform.cli.output.Console.percent;

import io.pinotconform.cli.profile.Kind;
import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.ValueStats;
import io.pinotconform.cli.suggest.ColumnChoice.Storage;
import io.pinotconform.config.internal.KeySuffix;
import io.pinotconform.engine.internal.inspect.TypeFits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Which paths deserve a column, and of what kind. docs/suggest.md gives these rules to users. */
public final class ColumnChooser {
    /** The share of a path's values that must be of one type. The rest are misfits, which are kept. */
    public static final double STABLE_SHARE = 0.75;

    /** The columns of nested records, and the most that any get unless the user says otherwise. */
    public static final int FEW_COLUMNS = 20;

    public static final int MAX_COLUMNS = 50;

    private static final double MIN_FILL = 0.2;

    /** Below this a column is mostly nulls, which an inverted index would spend most of its room on. */
    private static final double MOSTLY_FILLED = 0.5;

    private static final int BLOB_BYTES = 1024;

    /** An inverted index pays where a value stands in many rows. */
    private static final int FEW_VALUES = 1000;

    private static final int ROWS_PER_VALUE = 10;
    private static final double FREE_TEXT_WORDS = 3;

    /** Fewer different sentences than this are labels, which an inverted index serves. */
    private static final int FREE_TEXT_VALUES = 50;

    /** Strings under such a name are labels even if they look like numbers: version 1.10 is not 1.1. */
    private static final Pattern LABEL =
            Pattern.compile("(?i).*(version|zip.?code|post(al)?.?code|phone(.?number)?)|(.*[._ ])?zip");

    private final Profile _profile;
    private final String _suffix;
    private final KeySuffix _suffixRule;
    private final ColumnNames _names;
    private double _minFill = MIN_FILL;
    private boolean _usesFormats = true;

    /** {@code taken} are the names of the table's present columns, and {@code suffix} its unindexable suffix. */
    public ColumnChooser(Profile profile, String table, Collection<String> taken, String suffix) {
        _profile = profile;
        _suffix = suffix;
        _suffixRule = new KeySuffix(suffix);
        _names = new ColumnNames(table, taken, profile.paths().keySet());
    }

    /**
     * From now on it chooses no format and no null marker. Those give values a meaning that a query by path does not.
     */
    public ColumnChooser keepingAnswers() {
        _usesFormats = false;
        return this;
    }

    void setMinFill(double share) {
        _minFill = share;
    }

    /** The paths that could have a column, the most useful first. */
    List<Map.Entry<String, PathStats>> candidates() {
        return _profile.paths().entrySet().stream()
                .filter(path -> objection(path.getKey(), path.getValue()) == null)
                .sorted(Comparator.comparingDouble(path -> -Usefulness.of(path.getKey(), path.getValue(), _profile)))
                .toList();
    }

    /**
     * The candidates that deserve one. Unless the user has given a number, flat records are a table, whose fields all
     * do. Of nested ones only a few do, and those whose values mean more with a column's formats.
     */
    public List<Map.Entry<String, PathStats>> best(@Nullable Integer maxColumns) {
        List<Map.Entry<String, PathStats>> all = candidates();
        boolean isFlat = _profile.paths().values().stream()
                .allMatch(stats -> stats.values().count(Kind.OBJECT) == 0);
        int few = maxColumns != null || isFlat ? Objects.requireNonNullElse(maxColumns, MAX_COLUMNS) : FEW_COLUMNS;
        List<Map.Entry<String, PathStats>> best =
                new ArrayList<>(all.stream().limit(few).toList());
        if (maxColumns == null) {
            all.stream()
                    .skip(few)
                    .filter(path -> needsColumn(path.getKey(), path.getValue()))
                    .limit(MAX_COLUMNS - few)
                    .forEach(best::add);
        }
        return best;
    }

    private boolean needsColumn(String path, PathStats stats) {
        ValueType type = typeAt(path, stats).orElseThrow();
        return timeAt(path, stats)
                .map(time -> !isReadByPath(time))
                .orElse(type.notation() != null
                        || (!isLabel(path, stats) && Caveats.of(path, path, type, scalarsOf(stats), _profile) != null));
    }

    /** Why the path deserves no column, or null if it does. */
    @Nullable
    String objection(String path, PathStats stats) {
        if (isSuffixed(path)) {
            return "its key ends in " + _suffix;
        }
        if (Profile.isFolded(path)) {
            return "its keys are data";
        }
        if (path.isEmpty() || path.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            return "no config can name it";
        }
        if (stats.isHidden()) {
            return "it looks like a secret";
        }
        if (isBlob(stats)) {
            return "a blob of " + count(stats.meanBytes(), "byte") + " on average";
        }
        if (_profile.fill(stats) < _minFill) {
            return "filled in only " + percent(_profile.fill(stats)) + " of the records";
        }
        if (whyNoType(stats) != null) {
            return whyNoType(stats);
        }
        if (_profile.fill(stats) < MOSTLY_FILLED
                && stats.values().count() > ROWS_PER_VALUE
                && scalarsOf(stats).distinct() == 1) {
            return "often missing, and otherwise always the same";
        }
        return null;
    }

    /** Why no type of column would take most of the values, or null if one would. */
    public static @Nullable String whyNoType(PathStats stats) {
        if (typeOf(stats).isPresent()) {
            return null;
        }
        return isList(stats) ? "its arrays are empty, long or not of one plain type" : "its type varies";
    }

    boolean isSuffixed(String path) {
        return _suffixRule.isIn(path);
    }

    static boolean isBlob(PathStats stats) {
        return stats.values().count(Kind.OBJECT) == 0 && stats.meanBytes() >= BLOB_BYTES;
    }

    private static boolean isList(PathStats stats) {
        return stats.values().share(Kind.ARRAY) >= 0.5;
    }

    /** What the column would hold. A list may now and then be a single value, which a multi-value column reads. */
    private static ValueStats scalarsOf(PathStats stats) {
        return isList(stats) && elementType(stats).isPresent() ? stats.elements() : stats.values();
    }

    private static Optional<ValueType> typeOf(PathStats stats) {
        return isList(stats) ? elementType(stats) : ValueType.of(stats.values());
    }

    /** One element that does not fit spoils its array, so strings that make no better type stay strings. */
    private static Optional<ValueType> elementType(PathStats stats) {
        ValueStats elements = stats.elements();
        if (stats.maxElements() > TypeFits.MAX_VALUES
                || stats.emptyArrays() > stats.values().count() / 2) {
            return Optional.empty();
        }
        return Stream.concat(
                        ValueType.of(elements).filter(type -> type.notation() == null).map(ValueType::type).stream(),
                        Stream.of(DataType.STRING).filter(type -> elements.share(Kind.TEXT) >= STABLE_SHARE))
                .filter(type -> type != DataType.BIG_DECIMAL)
                .map(type -> new ValueType(type, null, stats.fillingMultiValue(type)))
                .filter(type -> type.fitting() >= (stats.values().count() - stats.emptyArrays()) * STABLE_SHARE)
                .findFirst();
    }

    /** For a path whose values {@linkplain #whyNoType have a type}, as those of the {@link #candidates} do. */
    public ColumnChoice choose(String path, PathStats stats) {
        Optional<TimeChooser.Time> time = timeAt(path, stats);
        if (time.isPresent()) {
            return chooseTime(time.get(), false);
        }
        ValueStats values = scalarsOf(stats);
        ValueType chosen = typeAt(path, stats).orElseThrow();
        DataType type = chosen.type();
        boolean multiValue = isList(stats);
        long distinct = values.distinct();
        boolean repeats = distinct <= values.count() / ROWS_PER_VALUE;
        boolean mostlyDifferent = distinct > values.count() / 3;
        Storage storage = Storage.DICTIONARY;
        String why = "";
        if (type == DataType.STRING
                && !multiValue
                && values.meanWords() >= FREE_TEXT_WORDS
                && distinct > FREE_TEXT_VALUES) {
            storage = mostlyDifferent ? Storage.RAW_TEXT : Storage.TEXT;
            why = ", free text, so a text index";
        } else if (distinct > 1 && distinct <= FEW_VALUES && repeats && _profile.fill(stats) >= MOSTLY_FILLED) {
            storage = Storage.INVERTED;
            why = ", so an inverted index";
        } else if (type == DataType.STRING && !multiValue && mostlyDifferent) {
            storage = Storage.RAW;
            why = ", mostly different, so compressed without a dictionary";
        }

        String reason =
                "filled in " + percent(_profile.fill(stats)) + ", about " + count(distinct, "distinct value") + why
                        + (chosen.notation() == null
                                ? ""
                                : "; written as 1" + chosen.notation().thousands() + "234"
                                        + chosen.notation().decimal() + "5")
                        + (multiValue ? "" : Caveats.misfits(chosen.fitting(), values));
        String name = _names.of(path);
        return new ColumnChoice(
                name,
                path,
                stats.spelling(),
                type,
                multiValue,
                type == DataType.STRING ? List.of() : nullWords(values),
                storage,
                null,
                List.of(),
                reason,
                chosen.notation(),
                chosen.fitting(),
                isLabel(path, stats) ? null : Caveats.of(path, name, chosen, values, _profile));
    }

    /** The table's time column, or a further column of times. */
    ColumnChoice chooseTime(TimeChooser.Time time, boolean isTimeColumn) {
        PathStats stats = Objects.requireNonNull(_profile.paths().get(time.path()));
        String reason = isTimeColumn
                ? "the time column: " + time.reason() + ", with a range index"
                : "filled in " + percent(_profile.fill(stats)) + ", a time: " + time.reason();
        String name = _names.of(time.path());
        return new ColumnChoice(
                name,
                time.path(),
                stats.spelling(),
                time.type(),
                false,
                nullWords(stats.values()),
                isTimeColumn ? Storage.RANGE : Storage.DICTIONARY,
                isTimeColumn ? time.format() : null,
                time.patterns(),
                reason + Caveats.misfits(time.fitting(), stats.values()),
                null,
                time.fitting(),
                Caveats.ofTime(time.path(), name, time.patterns(), stats.values()));
    }

    private List<String> nullWords(ValueStats values) {
        return _usesFormats ? values.missingWords() : List.of();
    }

    /** A query by path reads ISO-8601 and epoch numbers as times. */
    private static boolean isReadByPath(TimeChooser.Time time) {
        return time.patterns().stream().allMatch(pattern -> pattern.startsWith("epoch"));
    }

    /** Whether {@link #choose} gives these values this type. */
    boolean wouldChoose(String path, PathStats stats, DataType type, boolean multiValue) {
        return isList(stats) == multiValue
                && timeAt(path, stats).isEmpty()
                && typeAt(path, stats).map(ValueType::type).equals(Optional.of(type));
    }

    private Optional<TimeChooser.Time> timeAt(String path, PathStats stats) {
        return isLabel(path, stats)
                ? Optional.empty()
                : new TimeChooser(_profile).chooseOther(path, stats).filter(time -> _usesFormats || isReadByPath(time));
    }

    private Optional<ValueType> typeAt(String path, PathStats stats) {
        boolean lacksFormat =
                !_usesFormats && typeOf(stats).map(ValueType::notation).isPresent();
        return lacksFormat || isLabel(path, stats)
                ? Optional.of(ValueType.plain(DataType.STRING, stats.values()))
                : typeOf(stats);
    }

    private static boolean isLabel(String path, PathStats stats) {
        return stats.values().share(Kind.TEXT) >= STABLE_SHARE
                && LABEL.matcher(path).matches();
    }

    /** The name that a column for the path would get, which no later column then can. */
    public String freeName(String wanted) {
        return _names.of(wanted);
    }
}
