package io.pinotconform.query.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.engine.internal.path.PathPredicate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Applies a predicate to the values of one path in one segment, once for each id. It belongs to one thread. */
public final class ValueTests {
    /** Added to a truth value, so that 0 can stand for none yet. */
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
            int known = id + 1 < _byId.length ? _byId[id + 1] : 0;
            results[row] = known != 0 ? known - BIAS : test(values, row, id);
        }
        values.forEachOwn((value, row) -> results[row] = _predicate.apply(value));
    }

    private int test(PathValues values, int row, int id) {
        int truth = _equalTo != null && values.isOtherString(id, _equalTo)
                ? PathPredicate.FALSE
                : _predicate.apply(values.get(row));
        _byId = id + 1 < _byId.length ? _byId : Arrays.copyOf(_byId, 2 * id + 2);
        _byId[id + 1] = (byte) (truth + BIAS);
        return truth;
    }
}
