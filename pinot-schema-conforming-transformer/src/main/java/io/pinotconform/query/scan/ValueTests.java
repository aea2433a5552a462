package io.pinotconform.query.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.engine.internal.path.PathPredicate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Applies a predicate to the values of one path in one segment, once for each id. It belongs to one thread. */
public final class ValueTests {
    /** What is known of an id: nothing, that only the predicate can tell, or else a truth value plus the bias. */
    private static final byte UNSEEN = 0;

    private static final byte UNTESTED = -1;
    private static final int BIAS = 2;

    private final PathPredicate _predicate;
    private final byte @Nullable [] _equalTo;
    /** By an id plus one, so that a row without a value needs no branch. */
    private byte[] _byId;

    public ValueTests(PathPredicate predicate) {
        String text = predicate.equalTo();
        _predicate = predicate;
        _equalTo = text == null || !UTF_8.newEncoder().canEncode(text) ? null : text.getBytes(UTF_8);
        _byId = new byte[] {(byte) (predicate.apply(null) + BIAS)};
    }

    public void apply(PathValues values, int[] results) {
        for (int row = 0; row < values.size(); row++) {
            int id = values.id(row);
            int known = id + 1 < _byId.length ? _byId[id + 1] : UNSEEN;
            results[row] = known > UNSEEN ? known - BIAS : test(values, row, id);
        }
        values.forEachOwn((value, row) -> results[row] = _predicate.apply(value));
    }

    private int test(PathValues values, int row, int id) {
        reserve(id + 1);
        if (_equalTo != null && _byId[id + 1] == UNSEEN) {
            values.dictionary().sieve(id, _equalTo, (from, to, areOthers) -> {
                reserve(to);
                Arrays.fill(_byId, from + 1, to + 1, areOthers ? (byte) (PathPredicate.FALSE + BIAS) : UNTESTED);
            });
        }
        if (_byId[id + 1] <= UNSEEN) {
            _byId[id + 1] = (byte) (_predicate.apply(values.get(row)) + BIAS);
        }
        return _byId[id + 1] - BIAS;
    }

    private void reserve(int ids) {
        _byId = ids < _byId.length ? _byId : Arrays.copyOf(_byId, 2 * ids);
    }
}
