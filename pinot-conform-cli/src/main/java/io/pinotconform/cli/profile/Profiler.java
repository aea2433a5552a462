package io.pinotconform.cli.profile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.engine.internal.inspect.Emails;
import io.pinotconform.engine.internal.inspect.TypeFits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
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
    private final TypeFits _fits = new TypeFits();
    private long _records;
    private int _paths;
    private long _newKeys;
    private boolean _isFull;
    private boolean _cellsAreText;

    /** Takes a JSON object. If its values are the cells of a text table, their kinds are read from their text. */
    public void add(byte[] json, boolean cellsAreText) throws IOException {
        _cellsAreText = cellsAreText;
        String text = new String(json, StandardCharsets.UTF_8);
        try (JsonParser parser = Jackson.STREAMS.createParser(text)) {
            parser.nextToken();
            // Sizes are taken in characters, and scaled so that they add up to the record's bytes.
            readMembers(parser, _root, false, (double) json.length / text.length());
        }
        _root.stats().values().addKind(Kind.OBJECT);
        _root.stats().addBytes(json.length);
        _records++;
        // Once the tree is full, folding seldom helps, so it is tried less often.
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
            boolean isKnownKey = node != object.anyKey() && node.stats().filled() > 0;
            boolean secret = isKnownKey ? node.stats().isNamedAsSecret() : _secretKeys.getUnchecked(key);
            node.stats().markSecret(secret, belowSecret);
            readValue(parser, node, belowSecret || secret, bytesPerChar);
            node.stats().addBytes(Math.round((parser.currentLocation().getCharOffset() - start) * bytesPerChar));
        }
    }

    /** The key's node, or null if the tree has no room even for a shared one. */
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
            int types = TypeCounts.ALL;
            for (; parser.nextToken() != JsonToken.END_ARRAY; elements++) {
                types &= readElement(parser, stats);
            }
            stats.addArray(elements, types);
        } else {
            readScalar(parser, stats.values());
        }
    }

    /** Returns the types that the element fills. An object or an array is searched only for secrets and addresses. */
    private int readElement(JsonParser parser, PathStats stats) throws IOException {
        if (parser.currentToken().isScalarValue()) {
            return readScalar(parser, stats.elements());
        }
        stats.elements().addKind(parser.hasToken(JsonToken.START_OBJECT) ? Kind.OBJECT : Kind.ARRAY);
        for (int open = 1; open > 0; ) {
            JsonToken token = parser.nextToken();
            open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (token == JsonToken.VALUE_STRING) {
                stats.elements().searchForEmail(parser.getText());
            } else if (token == JsonToken.FIELD_NAME
                    && _secretKeys.getUnchecked(parser.currentName())
                    && !Emails.areIn(parser.currentName())) {
                stats.addKeyInArray(parser.currentName());
            }
        }
        return TypeCounts.NONE;
    }

    /** Returns the types that the value fills. */
    private int readScalar(JsonParser parser, ValueStats values) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NULL)) {
            values.addKind(Kind.NULL);
            return TypeCounts.NONE;
        }
        String text = parser.getText();
        Kind kind = switch (parser.currentToken()) {
            case VALUE_NUMBER_INT -> Kind.INTEGER;
            case VALUE_NUMBER_FLOAT -> Kind.DECIMAL;
            case VALUE_STRING -> _cellsAreText ? Kind.spelt(text) : Kind.TEXT;
            default -> Kind.BOOLEAN;
        };
        return values.addScalar(kind, text, parser.hasToken(JsonToken.VALUE_STRING), _fits);
    }

    public Profile finish() {
        fold();
        SortedMap<String, PathStats> paths = new TreeMap<>(Profile.TREE_ORDER);
        collect(_root, List.of(), paths);
        return new Profile(_records, _root.stats().bytes(), paths, _isFull);
    }

    /** A path that was written both dotted and nested becomes one here. */
    private static void collect(KeyNode object, List<String> above, Map<String, PathStats> paths) {
        Map<String, KeyNode> children = new TreeMap<>(object.children());
        if (object.anyKey() != null) {
            children.put(KeyNode.ANY_KEY, object.anyKey());
        }
        children.forEach((key, child) -> {
            List<String> keys = Stream.concat(above.stream(), Stream.of(key)).toList();
            PathStats stats = paths.computeIfAbsent(String.join(".", keys), unused -> new PathStats());
            stats.merge(child.stats());
            stats.addSpelling(keys, child.stats().filled());
            collect(child, keys, paths);
        });
    }
}
