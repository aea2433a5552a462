package io.pinotconform.cli.profile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.pinotconform.cli.output.StoredRecords;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes records one by one, and gives their {@link Profile}. Its memory is bounded by {@link #MAX_PATHS}. */
public final class Profiler {
    /** Past this, each object's further keys are counted together, as keys that are data are. */
    public static final int MAX_PATHS = 20_000;

    /** Keys are folded each time that this many paths have been added, and at the end. */
    private static final int FOLD_INTERVAL = 2_000;

    private final KeyNode _root = new KeyNode();
    private final LoadingCache<String, Boolean> _secretKeys = CacheBuilder.newBuilder()
            .maximumWeight(1 << 20)
            .<String, Boolean>weigher((key, secret) -> key.length() + 32)
            .build(CacheLoader.from(Secrets::isSecretKey));
    private long _records;
    private int _paths;
    private long _newKeys;
    private boolean _isFull;
    private boolean _cellsAreText;

    /** Takes a JSON object. If its values are the cells of a text table, their kinds are read from their text. */
    public void add(byte[] json, boolean cellsAreText) throws IOException {
        _cellsAreText = cellsAreText;
        String text = new String(json, StandardCharsets.UTF_8);
        try (JsonParser parser = StoredRecords.parser(text)) {
            parser.nextToken();
            // Sizes are taken in characters, and scaled so that they add up to the record's bytes.
            readMembers(parser, _root, false, (double) json.length / text.length());
        }
        _root.stats().values().addKind(Kind.OBJECT);
        _root.stats().addBytes(json.length);
        _records++;
        // A full tree that folding did not help is tried again ever more seldom.
        if (_newKeys >= (_isFull ? 100L * FOLD_INTERVAL : FOLD_INTERVAL)) {
            fold();
        }
    }

    private void fold() {
        _root.fold(true);
        _paths = _root.size();
        _newKeys = 0;
    }

    private void readMembers(JsonParser parser, KeyNode object, boolean belowSecret, double bytesPerChar)
            throws IOException {
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            long start = parser.currentTokenLocation().getCharOffset();
            String key = parser.currentName();
            KeyNode node = nodeOf(object, key);
            parser.nextToken();
            if (node == null) {
                parser.skipChildren();
                continue;
            }
            boolean secret = _secretKeys.getUnchecked(key);
            node.stats().markSecret(secret, belowSecret);
            readValue(parser, node, belowSecret || secret, bytesPerChar);
            node.stats().addBytes(Math.round((parser.currentLocation().getCharOffset() - start) * bytesPerChar));
        }
    }

    /** Null where not even a shared node may be added. */
    private @Nullable KeyNode nodeOf(KeyNode object, String key) {
        KeyNode node = object.find(key);
        if (node != null) {
            return node;
        }
        _newKeys++;
        if (_paths < MAX_PATHS) {
            _paths++;
            return object.add(key);
        }
        _isFull = true;
        if (object.anyKey() == null && _paths++ >= 2 * MAX_PATHS) {
            _paths--;
            return null;
        }
        return object.shared();
    }

    private void readValue(JsonParser parser, KeyNode node, boolean secret, double bytesPerChar) throws IOException {
        PathStats stats = node.stats();
        if (!parser.hasToken(JsonToken.VALUE_NULL)) {
            stats.fill(_records);
        }
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            stats.values().addKind(Kind.OBJECT);
            readMembers(parser, node, secret, bytesPerChar);
        } else if (parser.hasToken(JsonToken.START_ARRAY)) {
            int elements = 0;
            for (; parser.nextToken() != JsonToken.END_ARRAY; elements++) {
                readElement(parser, stats);
            }
            stats.addArray(elements);
        } else {
            readScalar(parser, stats.values());
        }
    }

    /** No column is filled from inside an array, so what is nested there matters only if it is a secret. */
    private void readElement(JsonParser parser, PathStats stats) throws IOException {
        if (parser.currentToken().isScalarValue()) {
            readScalar(parser, stats.elements());
            return;
        }
        stats.elements().addKind(parser.hasToken(JsonToken.START_OBJECT) ? Kind.OBJECT : Kind.ARRAY);
        for (int open = 1; open > 0; ) {
            JsonToken token = parser.nextToken();
            open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (token == JsonToken.FIELD_NAME && _secretKeys.getUnchecked(parser.currentName())) {
                stats.addKeyInArray(parser.currentName());
            }
        }
    }

    private void readScalar(JsonParser parser, Values values) throws IOException {
        String text = parser.getText();
        switch (parser.currentToken()) {
            case VALUE_NULL -> values.addKind(Kind.NULL);
            case VALUE_NUMBER_INT -> values.addScalar(Kind.INTEGER, text);
            case VALUE_NUMBER_FLOAT -> values.addScalar(Kind.DECIMAL, text);
            case VALUE_STRING -> values.addScalar(_cellsAreText ? Kind.spelt(text) : Kind.TEXT, text);
            default -> values.addScalar(Kind.BOOLEAN, text);
        }
    }

    public Profile finish() {
        fold();
        SortedMap<String, PathStats> paths = new TreeMap<>(Profile.TREE_ORDER);
        collect(_root, "", paths);
        return new Profile(_records, _root.stats().bytes(), paths, _isFull);
    }

    /** A path that was written both dotted and nested becomes one here. */
    private static void collect(KeyNode object, String prefix, Map<String, PathStats> paths) {
        Map<String, KeyNode> children = new TreeMap<>(object.children());
        if (object.anyKey() != null) {
            children.put(KeyNode.ANY_KEY, object.anyKey());
        }
        children.forEach((key, child) -> {
            paths.computeIfAbsent(prefix + key, unused -> new PathStats()).merge(child.stats());
            collect(child, prefix + key + ".", paths);
        });
    }
}
