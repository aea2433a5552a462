package io.pinotconform.engine;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * What a JSON value costs Pinot's JSON index. The index flattens a value into documents, one for each element of an
 * array, and repeats every other member in each of them. Sibling arrays multiply, unless the index has
 * {@code disableCrossArrayUnnest}. Immutable.
 */
final class IndexCost {
    static final IndexCost NOTHING = new IndexCost(0, 0, 0);
    static final IndexCost SCALAR = new IndexCost(1, 0, 0);

    /** The entries that every document repeats. */
    private final double _shared;

    /** The documents that arrays give, or 0 if there is just one; and the entries that are their own. */
    private final double _documents;

    private final double _own;

    private IndexCost(double shared, double documents, double own) {
        _shared = shared;
        _documents = documents;
        _own = own;
    }

    static IndexCost of(JsonBuffer json, boolean multiplies) {
        try (JsonParser parser = JsonUtils.DEFAULT_READER.createParser(json.bytes(), 0, json.size())) {
            parser.nextToken();
            return of(parser, multiplies);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static IndexCost of(JsonParser parser, boolean multiplies) throws IOException {
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            IndexCost members = NOTHING;
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                parser.nextToken();
                members = members.beside(of(parser, multiplies), multiplies);
            }
            return members;
        }
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            double documents = 0;
            double entries = 0;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                IndexCost element = of(parser, multiplies);
                // Each document also gets an entry for its position.
                double elementDocuments = element.entries() == 0 ? 0 : Math.max(1, element._documents);
                documents += elementDocuments;
                entries += element.entries() + elementDocuments;
            }
            return documents > 1 ? new IndexCost(0, documents, entries) : new IndexCost(entries, 0, 0);
        }
        return parser.hasToken(JsonToken.VALUE_NULL) ? NOTHING : SCALAR;
    }

    /** The cost of both as members of one object. It is infinite where the index would throw. */
    IndexCost beside(IndexCost other, boolean multiplies) {
        double shared = _shared + other._shared;
        if (!multiplies || _documents == 0 || other._documents == 0) {
            return new IndexCost(shared, _documents + other._documents, _own + other._own);
        }
        double documents = _documents * other._documents;
        return documents >= JsonUtils.MAX_COMBINATIONS
                ? new IndexCost(shared, JsonUtils.MAX_COMBINATIONS, Double.POSITIVE_INFINITY)
                : new IndexCost(shared, documents, _own * other._documents + other._own * _documents);
    }

    boolean hasManyDocuments() {
        return _documents > 0;
    }

    /** The key-value pairs that the index holds in memory at once. */
    double entries() {
        return _own + _shared * Math.max(1, _documents);
    }
}
