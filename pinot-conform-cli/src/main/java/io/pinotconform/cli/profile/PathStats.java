package io.pinotconform.cli.profile;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the records hold at one path. */
public final class PathStats {
    private static final int MAX_SECRET_KEYS = 16;

    private final Values _values = new Values();
    private final Values _elements = new Values();
    private final Set<String> _secretKeysInArrays = new TreeSet<>();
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

    void addArray(int elements) {
        _values.addKind(Kind.ARRAY);
        _emptyArrays += elements == 0 ? 1 : 0;
        _maxElements = Math.max(_maxElements, elements);
    }

    void addKeyInArray(String key) {
        if (_secretKeysInArrays.size() < MAX_SECRET_KEYS) {
            _secretKeysInArrays.add(key);
        }
    }

    void markSecret(boolean byOwnName, boolean byAncestor) {
        _secretName |= byOwnName;
        _belowSecret |= byAncestor;
    }

    /** A record that fills both is counted twice, which {@link Profile#fill} caps. */
    void merge(PathStats other) {
        _values.merge(other._values);
        _elements.merge(other._elements);
        other._secretKeysInArrays.forEach(this::addKeyInArray);
        _filled += other._filled;
        _lastFilled = Math.max(_lastFilled, other._lastFilled);
        _bytes += other._bytes;
        _emptyArrays += other._emptyArrays;
        _maxElements = Math.max(_maxElements, other._maxElements);
        markSecret(other._secretName, other._belowSecret);
    }

    public Values values() {
        return _values;
    }

    /** The elements of the arrays among the values. */
    public Values elements() {
        return _elements;
    }

    /** The records that have a value other than null here. */
    public long filled() {
        return _filled;
    }

    /** Of the keys and the values, with all that lies below. */
    public long bytes() {
        return _bytes;
    }

    /** For each time that the path occurs, null included. */
    public long meanBytes() {
        return _bytes / Math.max(1, _values.count() + _values.count(Kind.NULL));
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

    /** A few values, or none where they may be secrets. */
    public List<String> examples() {
        return isHidden() ? List.of() : _values.examples().isEmpty() ? _elements.examples() : _values.examples();
    }
}
