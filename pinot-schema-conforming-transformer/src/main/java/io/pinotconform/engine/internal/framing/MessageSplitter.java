package io.pinotconform.engine.internal.framing;

import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.record.RefusedRecordException;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the records of a message that has several. It throws a {@link BadJsonException} if the message as a whole is
 * broken, or has too many records.
 */
public final class MessageSplitter {
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
    private final int _maxExpandedBytes;

    public MessageSplitter(int maxExpandedBytes) {
        _maxExpandedBytes = maxExpandedBytes;
    }

    /** The start and the end of each record. */
    public List<int[]> split(byte[] message, int start, int end) {
        _scanner.reset(message, end);
        List<int[]> records = new ArrayList<>();
        boolean isArray = message[start] == '[';
        int p = isArray ? _scanner.skipSpace(splitArray(message, start, end, records)) : start;
        while (p < end) {
            if (isArray || message[p] != '{') {
                throw _scanner.expected(p, "the end of the message after the record");
            }
            int recordEnd = endOfRecord(message, p, end);
            add(records, p, recordEnd);
            p = _scanner.skipSpace(recordEnd);
        }
        return records;
    }

    /** The records of a message whose first one gave this fault, if that is only past a limit. Otherwise none. */
    public List<int[]> splitDespite(BadJsonException fault, byte[] message, int start, int end) {
        if (!fault.isTooDeep() && RefusedRecordException.reasonOf(fault) != RejectReason.TOO_LARGE) {
            return List.of();
        }
        try {
            return split(message, start, end);
        } catch (BadJsonException broken) {
            return List.of();
        }
    }

    private void add(List<int[]> records, int start, int end) {
        records.add(new int[] {start, end});
        Expansion.checkHeld(records.size(), 0, _maxExpandedBytes);
    }

    private int endOfRecord(byte[] message, int start, int end) {
        try {
            return _scanner.skipValue(start, 0);
        } catch (BadJsonException fault) {
            if (!fault.isTooDeep()) {
                throw fault;
            }
            return endOfBad(message, start, end, fault, false);
        }
    }

    private int splitArray(byte[] message, int start, int end, List<int[]> records) {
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
                if (p >= 0) {
                    _scanner.refuseKeyAt(p, elementEnd);
                }
            } catch (BadJsonException fault) {
                elementEnd = endOfBad(message, elementStart, end, fault, true);
                p = _scanner.skipSpace(elementEnd);
                p = _scanner.at(p) == '{' ? p : _scanner.nextItem(p, ']');
            }
            add(records, elementStart, elementEnd);
        }
        return ~p;
    }

    /** Throws the record's fault if it has no end. */
    private static int endOfBad(byte[] message, int start, int end, BadJsonException fault, boolean isElement) {
        int indent = 0;
        while (indent < start && JsonText.isOneOf(message[start - indent - 1], " \t")) {
            indent++;
        }
        InputWindow window = new InputWindow(message, start, end);
        BadRecordText text = new BadRecordText(window, indent, 0);
        try {
            if (isElement ? text.takeElement() : text.takeContainer()) {
                return window.position();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        throw fault;
    }
}
