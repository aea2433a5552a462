package io.pinotconform.cli.profile;

import io.pinotconform.engine.internal.inspect.Emails;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A key of the records, as it was written, with the keys below it. Keys that are data share one node. */
final class KeyNode {
    static final String ANY_KEY = "*";

    /** Numbers, hex and UUIDs, addresses, dates, host names, and names with a serial, as in job-7f3a9c or web-01. */
    private static final Pattern DATA_KEY =
            Pattern.compile("[\\d.:/T-]*+Z?+(?<=[\\dZ])|(?i:(.*[^a-z])?(?=[a-f]*+\\d)[0-9a-f]{6,}+)"
                    + "|.*-\\d++([.:-].*)?|.*[_:#/]\\d{3,}+|.*@.*|(?i:[a-z0-9.-]*\\.(com|net|org|io|local|internal))");

    /** So many keys that look like data are no accident. */
    private static final int MIN_DATA_KEYS = 8;

    /** Keys that look like any other are data if there are this many, all seldom seen and of one kind. */
    private static final int MIN_RARE_KEYS = 200;

    private static final double RARE_SHARE = 0.02;
    private static final double ONE_KIND_SHARE = 0.9;
    private static final int MAX_KEY_CHARS = 200;

    private final PathStats _stats = new PathStats();
    private final Map<String, KeyNode> _children = new LinkedHashMap<>();
    private @Nullable KeyNode _anyKey;
    private boolean _foldsAllNewKeys;

    PathStats stats() {
        return _stats;
    }

    Map<String, KeyNode> children() {
        return _children;
    }

    /** The node that the folded keys share, if there are any. */
    @Nullable
    KeyNode anyKey() {
        return _anyKey;
    }

    /** The node that a key has already, or null if it needs a new one. */
    @Nullable
    KeyNode find(String key) {
        KeyNode child = _children.get(key);
        return child != null || _anyKey == null || !(_foldsAllNewKeys || looksLikeData(key)) ? child : _anyKey;
    }

    KeyNode add(String key) {
        KeyNode child =
                key.length() > MAX_KEY_CHARS || key.equals(ANY_KEY) || Emails.areIn(key) ? shared() : new KeyNode();
        if (child != _anyKey) {
            _children.put(key, child);
        } else {
            child._stats.values().searchForEmail(key);
        }
        return child;
    }

    KeyNode shared() {
        if (_anyKey == null) {
            _anyKey = new KeyNode();
        }
        return _anyKey;
    }

    private static boolean looksLikeData(String key) {
        return key.length() > MAX_KEY_CHARS || DATA_KEY.matcher(key).matches();
    }

    /** Folds the keys that are data, here and below. The root's rare keys are left: they are a table's own fields. */
    void fold(boolean isRoot) {
        List<String> data =
                _children.keySet().stream().filter(KeyNode::looksLikeData).toList();
        if (data.size() >= MIN_DATA_KEYS || _anyKey != null) {
            foldKeys(data);
        }
        long objects = _stats.values().count(Kind.OBJECT);
        List<String> rare = _children.keySet().stream()
                .filter(key -> _children.getOrDefault(key, this)._stats.filled() <= objects * RARE_SHARE)
                .toList();
        if (!isRoot && rare.size() >= MIN_RARE_KEYS && areOfOneKind(rare)) {
            _foldsAllNewKeys = true;
            foldKeys(rare);
        }
        _children.values().forEach(child -> child.fold(false));
        if (_anyKey != null) {
            _anyKey.fold(false);
        }
    }

    private boolean areOfOneKind(List<String> keys) {
        ValueStats all = new ValueStats();
        keys.forEach(key -> all.merge(_children.getOrDefault(key, this)._stats.values()));
        return Math.max(
                        Math.max(all.share(Kind.TEXT), all.share(Kind.INTEGER, Kind.DECIMAL)),
                        Math.max(all.share(Kind.OBJECT), Math.max(all.share(Kind.ARRAY), all.share(Kind.BOOLEAN))))
                >= ONE_KIND_SHARE;
    }

    private void foldKeys(List<String> keys) {
        for (String key : keys) {
            KeyNode child = _children.remove(key);
            if (child != null) {
                shared().merge(child);
            }
        }
    }

    private void merge(KeyNode other) {
        _stats.merge(other._stats);
        other._children.forEach((key, child) ->
                _children.computeIfAbsent(key, unused -> new KeyNode()).merge(child));
        if (other._anyKey != null) {
            shared().merge(other._anyKey);
        }
    }

    int size() {
        return 1 + _children.values().stream().mapToInt(KeyNode::size).sum() + (_anyKey == null ? 0 : _anyKey.size());
    }
}
