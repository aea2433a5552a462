package io.pinotconform.pathindex;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An index that takes rows while others read it. Only its last part is not compressed. */
public class GrowingIndex extends PathIndex {
    private final List<SealedPart> _sealed;
    private OpenPart _open = new OpenPart();
    private int _rows;

    public GrowingIndex() {
        this(new ArrayList<>());
    }

    private GrowingIndex(List<SealedPart> sealed) {
        super(sealed);
        _sealed = sealed;
    }

    /** A row that was passed over is left to be read, and one that it has is ignored. */
    public final synchronized void addRow(int row, String json) {
        for (; _rows <= row; _rows++) {
            _open.add(_rows == row ? json.getBytes(UTF_8) : null);
            if (_open.isFull()) {
                sealOpenPart();
            }
        }
    }

    private void sealOpenPart() {
        if (_open.rows() > 0) {
            _sealed.add(_open.seal());
            _open = new OpenPart();
        }
    }

    final synchronized List<SealedPart> seal() {
        sealOpenPart();
        return List.copyOf(_sealed);
    }

    @Override
    final <T> List<T> map(Function<Part, T> function) {
        List<SealedPart> sealed;
        T last;
        synchronized (this) {
            sealed = List.copyOf(_sealed);
            last = function.apply(_open);
        }
        return Stream.concat(sealed.stream().map(function), Stream.of(last)).collect(Collectors.toList());
    }
}
