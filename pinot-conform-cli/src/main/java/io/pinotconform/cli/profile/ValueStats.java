package io.pinotconform.cli.profile;

import com.google.common.primitives.Longs;
import io.pinotconform.cli.output.Console;
import io.pinotconform.engine.internal.inspect.Emails;
import io.pinotconform.engine.internal.inspect.TypeFits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.Union;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** A summary of some JSON values, whose size does not depend on their number. */
public final class ValueStats {
    private static final int EXAMPLES = 3;
    private static final int EXAMPLE_CHARS = 80;

    private static final int RECENT = 8;

    /** What files write for a missing value, in lower case. */
    private static final Set<String> MISSING_WORDS = Set.of(
            "", "-", "--", ".", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "nil", "none", "\\n");

    private static final int MISSING_WORD_CHARS = 8;

    /** 1,024 buckets: about 3% of error, in less than a kilobyte. */
    private static final int SKETCH_BITS = 10;

    private final Set<String> _missingSpellings = new TreeSet<>();
    private final KindCounts _kinds = new KindCounts();
    private final KindCounts _spelt = new KindCounts();
    private final List<String> _examples = new ArrayList<>();
    private final TimeForms _times = new TimeForms();
    private final TopValues _top = new TopValues();
    private final ValueRange _range = new ValueRange();
    private final NumberForms _numbers = new NumberForms();
    private final TypeCounts _filling = new TypeCounts();
    private @Nullable HllSketch _sketch;

    /** Logs repeat their values, so what was found out about a recent one is not worked out again. */
    private final @Nullable Seen[] _recent = new Seen[RECENT];

    private record Seen(
            Kind kind,
            String text,
            Kind spelt,
            int types,
            int words,
            @Nullable Long whole) {}

    private long _count;
    private long _strings;
    private long _missingWords;
    private long _words;
    private long _bracedTexts;
    private int _minLength = Integer.MAX_VALUE;
    private int _maxLength;
    private boolean _zeroPadded;
    private boolean _unquotedFractions;
    private boolean _pastLong;
    private boolean _pastDouble;
    private boolean _looksSecret;
    private boolean _holdsEmail;

    void addKind(Kind kind) {
        _kinds.add(kind);
        _count += kind == Kind.NULL ? 0 : 1;
    }

    /**
     * Returns the column types that the value fills, as bits of {@link TypeCounts}. A cell of a text table is a string
     * of any kind.
     */
    int addScalar(Kind kind, String text, boolean isString, TypeFits fits) {
        int slot = text.length() <= EXAMPLE_CHARS ? text.hashCode() & (RECENT - 1) : -1;
        Seen seen = slot < 0 ? null : _recent[slot];
        if (seen == null || seen.kind() != kind || !seen.text().equals(text)) {
            seen = addNew(kind, text, fits);
            if (slot >= 0) {
                _recent[slot] = seen;
            }
        }
        addKind(kind);
        if (kind == Kind.TEXT) {
            _words += seen.words();
            _bracedTexts += text.stripLeading().startsWith("{") ? 1 : 0;
            _spelt.add(seen.spelt());
            if (isMissingWord(text)) {
                _missingWords++;
                if (_missingSpellings.size() < MISSING_WORDS.size()) {
                    _missingSpellings.add(text);
                }
            } else {
                _times.add(text);
            }
        }
        _unquotedFractions |= kind == Kind.DECIMAL && !isString;
        if (isString) {
            _strings++;
            _numbers.add(text, seen.spelt(), fits);
        }
        if (seen.whole() != null) {
            _times.add(seen.whole(), kind == Kind.INTEGER);
        }
        if (slot >= 0) {
            _top.add(text);
        }
        _filling.add(seen.types());
        return seen.types();
    }

    /** The words for a missing value that were seen, as they were spelt. */
    public List<String> missingWords() {
        return List.copyOf(_missingSpellings);
    }

    private static boolean isMissingWord(String text) {
        return text.length() <= MISSING_WORD_CHARS
                && MISSING_WORDS.contains(text.strip().toLowerCase(Locale.ROOT));
    }

    /** The part of adding a value that a repeat would not change. */
    private Seen addNew(Kind kind, String text, TypeFits fits) {
        if (_sketch == null) {
            _sketch = new HllSketch(SKETCH_BITS);
        }
        // The sketch ignores an empty string.
        _sketch.update(text.isEmpty() ? "\0" : text);
        _minLength = Math.min(_minLength, text.length());
        _maxLength = Math.max(_maxLength, text.length());
        addExample(text);
        Kind spelt = kind;
        if (kind == Kind.TEXT) {
            _looksSecret = _looksSecret || Secrets.isSecretValue(text);
            searchForEmail(text);
            _zeroPadded |= text.length() > 1 && text.charAt(0) == '0' && StringUtils.isNumeric(text);
            spelt = Kind.spelt(text);
        }
        boolean isNumber = spelt == Kind.INTEGER || spelt == Kind.DECIMAL;
        String literal = isNumber ? StringUtils.stripStart(text.strip(), "+") : text;
        _range.add(spelt, literal);
        int types = TypeCounts.STRING
                | switch (spelt) {
                    case BOOLEAN -> TypeCounts.BOOLEAN;
                    case INTEGER, DECIMAL -> addNumber(spelt, literal, fits);
                    default -> TypeCounts.NONE;
                };
        return new Seen(kind, text, spelt, types, StringUtils.countMatches(text, ' ') + 1, wholePart(spelt, literal));
    }

    /** Near enough to tell whether a number could be a time. */
    private static @Nullable Long wholePart(Kind kind, String text) {
        if (kind == Kind.DECIMAL) {
            return (long) Double.parseDouble(text);
        }
        return kind == Kind.INTEGER ? Longs.tryParse(text) : null;
    }

    void searchForEmail(String text) {
        _holdsEmail = _holdsEmail || Emails.areIn(text);
    }

    /** Returns the numeric types that the number fills. */
    private int addNumber(Kind kind, String text, TypeFits fits) {
        boolean isLong = fits.fills(DataType.LONG, text);
        boolean isExactDouble = fits.fitsExactly(DataType.DOUBLE, text);
        boolean isDouble = isExactDouble || fits.fills(DataType.DOUBLE, text);
        boolean isDecimal = isLong || isExactDouble || fits.fills(DataType.BIG_DECIMAL, text);
        _pastLong |= kind == Kind.INTEGER && isDecimal && !isLong;
        _pastDouble |= isDecimal && !isExactDouble;
        return (isLong ? TypeCounts.LONG : 0)
                | (isDouble ? TypeCounts.DOUBLE : 0)
                | (isDecimal ? TypeCounts.BIG_DECIMAL : 0);
    }

    private void addExample(String text) {
        if (_examples.size() < EXAMPLES) {
            String example = text.length() <= EXAMPLE_CHARS ? text : text.substring(0, EXAMPLE_CHARS - 1) + "…";
            if (!_examples.contains(example)) {
                _examples.add(example);
            }
        }
    }

    void merge(ValueStats other) {
        _kinds.merge(other._kinds);
        _spelt.merge(other._spelt);
        other._examples.forEach(this::addExample);
        _times.merge(other._times);
        _numbers.merge(other._numbers);
        _strings += other._strings;
        _missingWords += other._missingWords;
        _filling.merge(other._filling);
        _top.merge(other._top);
        _range.merge(other._range);
        if (other._sketch != null) {
            Union union = new Union(SKETCH_BITS);
            union.update(other._sketch);
            if (_sketch != null) {
                union.update(_sketch);
            }
            _sketch = union.getResult();
        }
        _count += other._count;
        _words += other._words;
        _bracedTexts += other._bracedTexts;
        _minLength = Math.min(_minLength, other._minLength);
        _maxLength = Math.max(_maxLength, other._maxLength);
        _zeroPadded |= other._zeroPadded;
        _unquotedFractions |= other._unquotedFractions;
        _pastLong |= other._pastLong;
        _pastDouble |= other._pastDouble;
        _looksSecret |= other._looksSecret;
        _holdsEmail |= other._holdsEmail;
    }

    /** The values that are not null. */
    public long count() {
        return _count;
    }

    /** The values that are neither null nor a word for a missing value, such as NA. */
    public long present() {
        return _count - _missingWords;
    }

    /** The JSON strings, or the cells of a text table, whatever they look like. */
    public long strings() {
        return _strings;
    }

    public long count(Kind kind) {
        return _kinds.count(kind);
    }

    /** The kinds' share of the values that are not null. */
    public double share(Kind... kinds) {
        long count = 0;
        for (Kind kind : kinds) {
            count += count(kind);
        }
        return _count == 0 ? 0 : (double) count / _count;
    }

    /** As in "integer 80%, text 20%". */
    public String describeKinds() {
        long all = _count + count(Kind.NULL);
        return Stream.of(Kind.values())
                .filter(kind -> count(kind) > 0)
                .sorted(Comparator.<Kind>comparingLong(this::count).reversed())
                .map(kind -> kind.name().toLowerCase(Locale.ROOT) + " " + Console.percent((double) count(kind) / all))
                .collect(Collectors.joining(", "));
    }

    /** An estimate, over the scalars. */
    public long distinct() {
        return _sketch == null ? 0 : Math.min(_count, Math.round(_sketch.getEstimate()));
    }

    /** In characters, of the scalars. */
    public int minLength() {
        return Math.min(_minLength, _maxLength);
    }

    public int maxLength() {
        return _maxLength;
    }

    public double meanWords() {
        return (double) _words / Math.max(1, count(Kind.TEXT));
    }

    /** The strings that begin as a JSON object does. */
    public long bracedTexts() {
        return _bracedTexts;
    }

    /** The scalars that would fill a column of the type. */
    public long filling(DataType type) {
        return _filling.count(type);
    }

    /** The strings that look like a number or a boolean of this kind, as "200" looks like an integer. */
    public long textsSpelling(Kind kind) {
        return _spelt.count(kind);
    }

    /** Whether a string is like "007", which shows that the numbers around it are codes. */
    public boolean isZeroPadded() {
        return _zeroPadded;
    }

    /** Whether a whole number is too large for a LONG. */
    public boolean isPastLong() {
        return _pastLong;
    }

    /** Whether a number has digits that a double would lose. */
    public boolean isPastDouble() {
        return _pastDouble;
    }

    /** Whether a JSON number, to which no notation applies, has a fraction. */
    public boolean hasUnquotedFractions() {
        return _unquotedFractions;
    }

    public NumberForms numbers() {
        return _numbers;
    }

    public TimeForms times() {
        return _times;
    }

    boolean looksSecret() {
        return _looksSecret;
    }

    boolean holdsEmail() {
        return _holdsEmail;
    }

    List<String> topValues() {
        return _top.describe(_count);
    }

    /** Of the times or the numbers, if the values are mostly such. */
    String range() {
        if (_times.iso() == _count) {
            return _range.ofTimes();
        }
        return !_zeroPadded && _numbers.gain() == 0 && filling(DataType.DOUBLE) > _count / 2 ? _range.ofNumbers() : "";
    }

    List<String> examples() {
        return _examples;
    }
}
