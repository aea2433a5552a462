package io.pinotconform.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.io.IOUtils;

/** The terms of several parts of a segment as one sequence. Each part's records come after those of the one before. */
final class MergedCursor extends TermCursor {
    private final List<TermCursor> _parts = new ArrayList<>();

    /** The numbers of the parts that are at a later term, and of those that are at the current one. */
    private final PriorityQueue<Integer> _waiting = new PriorityQueue<>((a, b) -> {
        int order = _parts.get(a).compareTerm(_parts.get(b));
        return order == 0 ? a - b : order;
    });

    private final List<Integer> _current = new ArrayList<>();

    private MergedCursor() {}

    static TermCursor open(List<Source> parts) throws IOException {
        if (parts.size() == 1) {
            return parts.get(0).open();
        }
        MergedCursor merged = new MergedCursor();
        try {
            for (Source part : parts) {
                merged._current.add(merged._parts.size());
                merged._parts.add(part.open());
            }
        } catch (IOException e) {
            IOUtils.closeQuietly(merged, e::addSuppressed);
            throw e;
        }
        return merged;
    }

    @Override
    boolean next() throws IOException {
        for (Integer part : _current) {
            if (_parts.get(part).next()) {
                _waiting.add(part);
            }
        }
        _current.clear();
        if (_waiting.isEmpty()) {
            return false;
        }
        TermCursor first = _parts.get(_waiting.element());
        _term = first._term;
        _length = first._length;
        do {
            _current.add(_waiting.remove());
        } while (!_waiting.isEmpty() && compareTerm(_parts.get(_waiting.element())) == 0);
        return true;
    }

    @Override
    void readRecords(RunSink sink) throws IOException {
        for (Integer part : _current) {
            _parts.get(part).readRecords(sink);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(_parts.toArray(new TermCursor[0]));
    }
}
