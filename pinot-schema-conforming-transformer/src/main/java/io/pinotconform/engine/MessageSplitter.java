package io.pinotconform.engine;

import io.pinotconform.config.ConformConfig;
import java.util.ArrayList;
import java.util.List;

/** Finds the records of a message that has several. It throws a {@link Fault} if the message as a whole is broken. */
final class MessageSplitter {
    private final JsonScanner _scanner = new JsonScanner(ConformConfig.MAX_DEPTH_LIMIT, null);

    /** The start and the end of each record. */
    List<int[]> split(byte[] message, int start, int end) {
        _scanner.reset(message, end);
        List<int[]> records = new ArrayList<>();
        boolean isArray = message[start] == '[';
        int p = isArray ? _scanner.skipSpace(splitArray(start, end, records)) : start;
        while (p < end) {
            if (isArray || message[p] != '{') {
                throw _scanner.expected(p, "the end of the message after the record");
            }
            int recordEnd = _scanner.skipValue(p, 0);
            records.add(new int[] {p, recordEnd});
            p = _scanner.skipSpace(recordEnd);
        }
        return records;
    }

    /** The records of a message whose first one gave this fault, if that is only past a limit. Otherwise none. */
    List<int[]> splitDespite(Fault fault, byte[] message, int start, int end) {
        if (fault.reason() != RejectReason.TOO_DEEP && fault.reason() != RejectReason.TOO_LARGE) {
            return List.of();
        }
        try {
            return split(message, start, end);
        } catch (Fault broken) {
            return List.of();
        }
    }

    private int splitArray(int start, int end, List<int[]> records) {
        int p = _scanner.enter(start, 0);
        if (_scanner.at(p) == ']') {
            return p + 1;
        }
        while (p >= 0) {
            int elementStart = p;
            int elementEnd;
            try {
                elementEnd = _scanner.skipValue(elementStart, 0);
                p = _scanner.nextItem(elementEnd, ']');
            } catch (Fault fault) {
                elementEnd = endOfBadElement(elementStart, end, fault);
                p = _scanner.nextItem(elementEnd, ']');
            }
            records.add(new int[] {elementStart, elementEnd});
        }
        return ~p;
    }

    private int endOfBadElement(int start, int end, Fault fault) {
        ElementEnd elementEnd = new ElementEnd();
        for (int p = start; p < end; p++) {
            if (elementEnd.isAt(_scanner.at(p))) {
                return p;
            }
        }
        throw fault;
    }
}
