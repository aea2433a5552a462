package io.pinotconform.cli.profile;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** What the records hold at one path. */
public final class PathStats {
    private static final int MAX_SECRET_KEYS = 16;

    private final ValueStats _values = new ValueStats();
    private final ValueStats _elements = new ValueStats();
    private final Set<String> _secretKeysInArrays = new TreeSet<>();
    private final TypeCounts _arraysFilling = new TypeCounts();
    private final Map<List<String>, Long> _spellings = new LinkedHashMap<>(2);
    private long _filled;
    private long _lastFilled = -1;
    private long _bytes;
    private long _emptyArrays;
    private int _maxElements;
    private boolean _secretName;
    private boolean _belowSecret;

    void fill(long record) {
        _filled += record == _lastFilled ? 0 : 1;
        _lastFilled = record;
    }

    void addBytes(long bytes) {
        _bytes += bytes;
    }

    /** {@code types} are those that every element fills. */
    void addArray(int elements, int types) {
        _arraysFilling.add(elements == 0 ? TypeCounts.NONE : types);
        _values.addKind(Kind.ARRAY);
        _emptyArrays += elements == 0 ? 1 : 0;
        _maxElements = Math.max(_maxElements, elements);
    }

    void addKeyInArray(String key) {
        if (_secretKeysInArrays.size() < MAX_SECRET_KEYS) {
            _secretKeysInArrays.add(key);
        }
    }

    /** Counts values whose path was written as these keys. */
    void addSpelling(List<String> keys, long values) {
        _spellings.merge(keys, values, Long::sum);
    }

    /** For values that were profiled apart from their records. */
    public void setSpellings(Map<List<String>, Long> valuesByKeys) {
        _spellings.clear();
        _spellings.putAll(valuesByKeys);
    }

    /** The keys as which the path is most often written, such as [tags, http.method]. */
    public List<String> spelling() {
        return _spellings.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(List.of());
    }

    void markSecret(boolean byOwnName, boolean byAncestor) {
        _secretName |= byOwnName;
        _belowSecret |= byAncestor;
    }

    boolean isNamedAsSecret() {
        return _secretName;
    }

    /** A record that fills both is counted twice, which {@link Profile#fill} caps. */
    void merge(PathStats other) {
        _values.merge(other._values);
        _elements.merge(other._elements);
        other._secretKeysInArrays.forEach(this::addKeyInArray);
        _arraysFilling.merge(other._arraysFilling);
        _filled += other._filled;
        _lastFilled = Math.max(_lastFilled, other._lastFilled);
        _bytes += other._bytes;
        _emptyArrays += other._emptyArrays;
        _maxElements = Math.max(_maxElements, other._maxElements);
        markSecret(other._secretName, other._belowSecret);
    }

    public ValueStats values() {
        return _values;
    }

    /** The elements of the arrays among the values. */
    public ValueStats elements() {
        return _elements;
    }

    /** The records that have a value other than null here. */
    public long filled() {
        return _filled;
    }

    /** The size of the keys and the values, including everything nested in them. */
    public long bytes() {
        return _bytes;
    }

    /** The mean size of one occurrence of the path. A null counts as one. */
    public long meanBytes() {
        return _bytes / Math.max(1, _values.count() + _values.count(Kind.NULL));
    }

    /** The arrays and scalars that would fill a multi-value column of the type. One bad element spoils its array. */
    public long fillingMultiValue(DataType type) {
        return _arraysFilling.count(type) + _values.filling(type);
    }

    public long emptyArrays() {
        return _emptyArrays;
    }

    public int maxElements() {
        return _maxElements;
    }

    /** Keys that look like secrets, at any depth inside the arrays. */
    public Set<String> secretKeysInArrays() {
        return _secretKeysInArrays;
    }

    /** Whether its name says that it is a secret. A flag, such as hasPassword, is none. */
    public boolean hasSecretName() {
        return _secretName && !_belowSecret && _values.share(Kind.BOOLEAN) < 1;
    }

    public boolean hasSecretValues() {
        return !_belowSecret && (_values.looksSecret() || _elements.looksSecret());
    }

    public boolean isHidden() {
        return _belowSecret || hasSecretName() || hasSecretValues();
    }

    /** Whether an e-mail address is in a string here, at any depth inside the arrays, or is a key that was folded. */
    public boolean holdsEmail() {
        return _values.holdsEmail() || _elements.holdsEmail();
    }

    /** A few values, or none where they may be secrets or addresses. */
    public List<String> examples() {
        return shown().examples();
    }

    /** The commonest values with their shares. They are hidden where the examples are, and so is the range. */
    public List<String> topValues() {
        return shown().topValues();
    }

    public String range() {
        return shown().range();
    }

    private ValueStats shown() {
        return isHidden() || holdsEmail()
                ? new ValueStats()
                : _values.examples().isEmpty() ? _elements : _values;
    }
}
