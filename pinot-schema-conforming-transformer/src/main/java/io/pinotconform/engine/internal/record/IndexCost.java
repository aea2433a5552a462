package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.BlockOptions;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * What a JSON value costs Pinot's JSON index. The index flattens a value into documents, one for each element of an
 * array, and repeats every other member in each of them. Sibling arrays multiply, unless the index has
 * {@code disableCrossArrayUnnest}. Immutable.
 */
final class IndexCost {
    static final IndexCost NOTHING = new IndexCost(Amount.NONE, 0, Amount.NONE, Amount.NONE);

    /** The entries that every document repeats. */
    private final Amount _shared;

    /** The documents that arrays give, or 0 if there is just one; and the entries that are their own. */
    private final double _documents;

    private final Amount _own;

    /** The nodes of the parsed tree. Nulls and empty containers give no entry, but take memory and get a path. */
    private final Amount _nodes;

    private IndexCost(Amount shared, double documents, Amount own, Amount nodes) {
        _shared = shared;
        _documents = documents;
        _own = own;
        _nodes = nodes;
    }

    /** A null, or a container without its items. */
    static IndexCost ofNode(double pathBytes) {
        return new IndexCost(Amount.NONE, 0, Amount.NONE, new Amount(1, pathBytes));
    }

    static IndexCost ofScalar(double pathBytes, double entryBytes) {
        return new IndexCost(new Amount(1, entryBytes), 0, Amount.NONE, new Amount(1, pathBytes));
    }

    /** The cost of both as members of one object. It is infinite where the index would throw. */
    IndexCost beside(IndexCost other, boolean multiplies) {
        Amount shared = _shared.plus(other._shared, 1);
        Amount nodes = _nodes.plus(other._nodes, 1);
        if (!multiplies || _documents == 0 || other._documents == 0) {
            return new IndexCost(shared, _documents + other._documents, _own.plus(other._own, 1), nodes);
        }
        double documents = _documents * other._documents;
        if (documents >= JsonUtils.MAX_COMBINATIONS) {
            return new IndexCost(shared, JsonUtils.MAX_COMBINATIONS, Amount.ENDLESS, nodes);
        }
        Amount own = Amount.NONE.plus(_own, other._documents).plus(other._own, _documents);
        return new IndexCost(shared, documents, own, nodes);
    }

    /** This array with one more element, each of whose documents also gets an entry for its position. */
    IndexCost withElement(IndexCost element, double positionBytes) {
        Amount nodes = _nodes.plus(element._nodes, 1);
        if (element.entries() == 0) {
            return new IndexCost(_shared, _documents, _own, nodes);
        }
        double added = Math.max(1, element._documents);
        double documents = (entries() == 0 ? 0 : Math.max(1, _documents)) + added;
        Amount entries = flattened().plus(element.flattened(), 1).plus(new Amount(1, positionBytes), added);
        return documents > 1
                ? new IndexCost(Amount.NONE, documents, entries, nodes)
                : new IndexCost(entries, 0, Amount.NONE, nodes);
    }

    /** The cost of a value that the index parses and then leaves out. */
    IndexCost parsedOnly() {
        return new IndexCost(Amount.NONE, 0, Amount.NONE, _nodes);
    }

    boolean hasManyDocuments() {
        return _documents > 0;
    }

    /** The share of the nearer limit that it takes. Up to 1 it fits. */
    double share(BlockOptions.Limits limits) {
        return Math.max(
                Math.max(entries(), _nodes._count) / limits.maxJsonIndexEntries(),
                (_own._bytes + _shared._bytes * Math.max(1, _documents) + _nodes._bytes) / limits.maxJsonIndexBytes());
    }

    /** The key-value pairs that the index holds in memory at once. */
    private double entries() {
        return _own._count + _shared._count * Math.max(1, _documents);
    }

    private Amount flattened() {
        return _own.plus(_shared, Math.max(1, _documents));
    }

    private static final class Amount {
        static final Amount NONE = new Amount(0, 0);
        static final Amount ENDLESS = new Amount(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

        private final double _count;
        private final double _bytes;

        Amount(double count, double bytes) {
            _count = count;
            _bytes = bytes;
        }

        Amount plus(Amount other, double times) {
            return other._count == 0 ? this : new Amount(_count + other._count * times, _bytes + other._bytes * times);
        }
    }
}
