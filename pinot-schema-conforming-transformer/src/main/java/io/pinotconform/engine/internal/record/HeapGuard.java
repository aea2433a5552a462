package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.plan.PathNode;
import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.Arrays;

/**
 * Holds one record to {@code maxExpandedBytes}. Most of a record stays bytes, but MAP columns, values that functions
 * read and text index documents become Java objects of many times their size. This estimates those objects before
 * they are made, and throws a {@code BadJsonException} past the limit. It belongs to one thread.
 */
final class HeapGuard {
    // Heap bytes with compressed pointers. A function's value exists twice: as Jackson reads it and in Pinot's form.
    private static final int OBJECT = 260;
    private static final int ARRAY = 100;
    private static final int KEY = 72;
    private static final int STRING = 48;
    private static final int SCALAR = 28;

    /** A character is copied on its way, and may take two bytes. */
    private static final int CHARACTER = 3;

    /** No JSON costs more for one of its bytes. Empty objects come closest. */
    private static final int MOST_PER_BYTE = 100;

    private final Outline _outline;
    private final int _maxBytes;
    private final long _mostPerByte;
    private final JsonScanner _tokens = new JsonScanner(1);
    private long _bytes;

    HeapGuard(Plan plan, Outline outline) {
        _outline = outline;
        _maxBytes = plan.limits().maxExpandedBytes();
        _mostPerByte = MOST_PER_BYTE
                * Arrays.stream(plan.states())
                        .mapToLong(state -> parses(state) + (state.isMap() ? 1L : 0L))
                        .sum();
    }

    /** Begins a pruned record, with its MAP columns and what functions read, unless it is too small to matter. */
    void countValues() {
        _bytes = 0;
        if (_mostPerByte * (_outline.end(Outline.ROOT) - _outline.start(Outline.ROOT)) <= _maxBytes) {
            return;
        }
        for (int member = Outline.ROOT + 1; member < _outline.next(Outline.ROOT); member++) {
            PathState state = _outline.state(member);
            if (_outline.verdict(member) == Verdict.SUPERSEDED) {
                continue;
            }
            if (parses(state) > 0) {
                countParsed(member, parses(state));
            }
            if (state.isMap() && _outline.isOpenObject(member)) {
                countMap(member);
            }
        }
    }

    void countString(int length) {
        add(STRING + (long) CHARACTER * length);
    }

    /** How often a value at this path is parsed for functions. */
    private static int parses(PathState state) {
        PathNode node = state.node();
        Column column = state.column();
        return (node != null && node.sourceField() != null ? 1 : 0)
                + (column != null && column.isSource() && column.isJson() ? 1 : 0);
    }

    private void countMap(int object) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            if (!_outline.isGone(member)) {
                add(KEY + SCALAR);
                countString(_outline.end(member) - _outline.start(member));
            }
        }
    }

    private void countParsed(int member, long times) {
        int end = _outline.end(member);
        _tokens.reset(_outline.bytes(), end);
        for (int p = _outline.valueStart(member); p < end; ) {
            byte first = _tokens.at(p);
            if (JsonText.isSpace(first) || JsonText.isOneOf(first, "{}[],:")) {
                add(times * (first == '{' ? OBJECT : first == '[' ? ARRAY : first == ':' ? KEY : 0));
                p++;
            } else {
                int start = p;
                p = _tokens.skipScalar(start, first);
                add(times * (first == '"' ? STRING + (long) CHARACTER * (p - start) : SCALAR + p - start));
            }
        }
    }

    private void add(long bytes) {
        _bytes += bytes;
        if (_bytes > _maxBytes) {
            throw new RefusedRecordException(
                    RejectReason.TOO_LARGE,
                    "The record's MAP columns, text index documents and values that functions read would take more"
                            + " than the " + _maxBytes + " bytes of maxExpandedBytes",
                    "Split it, or raise maxExpandedBytes and the heap.");
        }
    }
}
