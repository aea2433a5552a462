package io.pinotconform.cli.profile;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.primitives.Longs;
import io.pinotconform.cli.output.Console;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.Union;
import org.jspecify.annotations.Nullable;

/** A summary of some JSON values, whose size does not depend on their number. */
public final class Values {
    private static final int EXAMPLES = 3;
    private static final int EXAMPLE_CHARS = 80;

    /** 1,024 buckets: about 3% of error, in less than a kilobyte. */
    private static final int SKETCH_BITS = 10;

    /** A decimal of this many digits comes back from a double. */
    private static final int DOUBLE_DIGITS = 15;

    /** The text of a longer number is not worth converting. */
    private static final int MAX_NUMBER_CHARS = 400;

    private final Map<Kind, Long> _kinds = new EnumMap<>(Kind.class);
    private final Map<Kind, Long> _spelt = new EnumMap<>(Kind.class);
    private final List<String> _examples = new ArrayList<>();
    private final TimeForms _times = new TimeForms();
    private @Nullable HllSketch _sketch;
    private long _count;
    private long _words;
    private int _minLength = Integer.MAX_VALUE;
    private int _maxLength;
    private boolean _zeroPadded;
    private boolean _pastLong;
    private boolean _pastDouble;
    private boolean _looksSecret;

    void addKind(Kind kind) {
        _kinds.merge(kind, 1L, Long::sum);
        _count += kind == Kind.NULL ? 0 : 1;
    }

    void addScalar(Kind kind, String text) {
        addKind(kind);
        if (_sketch == null) {
            _sketch = new HllSketch(SKETCH_BITS);
        }
        // The sketch passes over an empty text.
        _sketch.update(text.isEmpty() ? "\0" : text);
        _minLength = Math.min(_minLength, text.length());
        _maxLength = Math.max(_maxLength, text.length());
        if (kind == Kind.TEXT) {
            _words += StringUtils.countMatches(text, ' ') + 1;
            _looksSecret = _looksSecret || Secrets.isSecretValue(text);
            _times.add(text);
            _spelt.merge(Kind.spelt(text), 1L, Long::sum);
            _zeroPadded |= text.length() > 1 && text.charAt(0) == '0' && StringUtils.isNumeric(text);
        } else if (kind != Kind.BOOLEAN) {
            addNumber(kind, text);
        }
        addExample(text);
    }

    private void addNumber(Kind kind, String text) {
        if (kind == Kind.INTEGER) {
            Long value = Longs.tryParse(text);
            _pastLong |= value == null;
            if (value != null) {
                _times.add(value);
            }
        }
        if (!_pastDouble && text.length() > DOUBLE_DIGITS && text.length() <= MAX_NUMBER_CHARS) {
            double nearest = Double.parseDouble(text);
            _pastDouble = Double.isFinite(nearest)
                    && nearest != 0
                    && new BigDecimal(NumberOutput.toString(nearest, true)).compareTo(new BigDecimal(text)) != 0;
        }
    }

    private void addExample(String text) {
        if (_examples.size() < EXAMPLES) {
            String example = text.length() <= EXAMPLE_CHARS ? text : text.substring(0, EXAMPLE_CHARS - 1) + "…";
            if (!_examples.contains(example)) {
                _examples.add(example);
            }
        }
    }

    void merge(Values other) {
        other._kinds.forEach((kind, count) -> _kinds.merge(kind, count, Long::sum));
        other._spelt.forEach((kind, count) -> _spelt.merge(kind, count, Long::sum));
        other._examples.forEach(this::addExample);
        _times.merge(other._times);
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
        _minLength = Math.min(_minLength, other._minLength);
        _maxLength = Math.max(_maxLength, other._maxLength);
        _zeroPadded |= other._zeroPadded;
        _pastLong |= other._pastLong;
        _pastDouble |= other._pastDouble;
        _looksSecret |= other._looksSecret;
    }

    /** The values that are not null. */
    public long count() {
        return _count;
    }

    public long count(Kind kind) {
        return _kinds.getOrDefault(kind, 0L);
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
        return _kinds.entrySet().stream()
                .sorted(Map.Entry.<Kind, Long>comparingByValue().reversed())
                .map(kind -> kind.getKey().name().toLowerCase(Locale.ROOT) + " "
                        + Console.percent((double) kind.getValue() / all))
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

    /** The texts that spell a value of this kind, as "200" spells an integer. */
    public long textsSpelling(Kind kind) {
        return _spelt.getOrDefault(kind, 0L);
    }

    /** Whether a text is like 007, which shows that the numbers around it are codes. */
    public boolean isZeroPadded() {
        return _zeroPadded;
    }

    public boolean isPastLong() {
        return _pastLong;
    }

    /** Whether a number has digits that a double would lose. */
    public boolean isPastDouble() {
        return _pastDouble;
    }

    public TimeForms times() {
        return _times;
    }

    boolean looksSecret() {
        return _looksSecret;
    }

    List<String> examples() {
        return _examples;
    }
}
