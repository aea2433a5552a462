package io.pinotconform.engine.internal.framing;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.framing.LinePiece.Ending;
import io.pinotconform.engine.internal.reshape.TextRedactor;
import io.pinotconform.json.JsonText;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Joins the pieces of a container's long lines, for each of its streams. It belongs to one thread. */
final class PieceJoiner {
    /** However low the limit on a record, this much is held until it is known whether the pieces are one line. */
    private static final int MIN_HELD_BYTES = 16 << 20;

    /** The rest of a line that a rotation cut is among a file's first lines, since it is written without a pause. */
    private static final int FIRST_LINES = 1000;

    /** A line that has not ended. */
    private static final class Held {
        private final StringBuilder _log = new StringBuilder();

        /** By its place in the text, each piece whose time differs from the one before. */
        private final NavigableMap<Integer, LinePiece> _starts = new TreeMap<>();

        LinePiece last() {
            return _starts.lastEntry().getValue();
        }
    }

    private final int _maxBytes;
    private final boolean _hasSecrets;
    private final Map<String, Held> _held = new LinkedHashMap<>();
    private final Set<String> _begunStreams = new HashSet<>();
    private long _lines;

    PieceJoiner(BlockOptions config) {
        _maxBytes = Math.max(MIN_HELD_BYTES, config.limits().maxRecordBytes());
        _hasSecrets = config.reshape().fieldPathsToParse().stream().anyMatch(pattern -> pattern.covers("log"))
                && config.secretPaths().stream().anyMatch(pattern -> pattern.reaches("log") && !pattern.covers("log"));
    }

    /** A line is kept only until it is longer than this, so that it is rejected and never stored in part. */
    int maxBytes() {
        return _maxBytes;
    }

    /** Whether the next line of Docker's, which has this length, may be other than a record as it is. */
    boolean wants(int length) {
        return (++_lines <= FIRST_LINES && _hasSecrets) || length > LinePiece.MIN_CUT_BYTES || holdsAny();
    }

    boolean holdsAny() {
        return !_held.isEmpty();
    }

    /** The records that this piece completes, with no line break after them. */
    String add(LinePiece piece) {
        StringBuilder records = new StringBuilder();
        Held held = _held.get(piece.stream());
        if (held != null && !goesOn(held.last(), piece)) {
            writeUnfinished(held, records);
            // A reject takes the rest of its line along.
            records.append(isTooLong(held) ? '\n' : ' ');
            held = null;
        }
        held = held == null ? new Held() : held;
        if (!isTooLong(held)) {
            if (held._starts.isEmpty() || !piece.hasTimeOf(held.last())) {
                held._starts.put(held._log.length(), piece);
            }
            held._log.append(piece.log());
        }
        if (piece.ending() == Ending.GOES_ON || piece.ending() == Ending.MAY_GO_ON) {
            _held.put(piece.stream(), held);
            return records.toString();
        }
        _held.remove(piece.stream());
        if (piece.ending() == Ending.ENDS) {
            writeEnded(held, records);
        } else {
            writeUnfinished(held, records);
        }
        return records.toString();
    }

    /** The records of the lines that have not ended, each with a line break. */
    String takeUnfinished() {
        StringBuilder records = new StringBuilder();
        for (Held held : _held.values()) {
            writeUnfinished(held, records);
            records.append('\n');
        }
        _held.clear();
        return records.toString();
    }

    private static boolean goesOn(LinePiece last, LinePiece piece) {
        return piece.hasAttrsOf(last) && (piece.ending() != Ending.UNMARKED || piece.hasTimeOf(last));
    }

    private boolean isTooLong(Held held) {
        return held._log.length() > _maxBytes;
    }

    /** With no line break to show that the file is Docker's, only pieces that share a time are one line. */
    private void writeUnfinished(Held held, StringBuilder records) {
        for (Map.Entry<Integer, LinePiece> start : held._starts.entrySet()) {
            Integer end = isTooLong(held) ? null : held._starts.higherKey(start.getKey());
            write(
                    start.getValue(),
                    held._log.substring(start.getKey(), end == null ? held._log.length() : end),
                    records);
            if (end == null) {
                return;
            }
            records.append(' ');
        }
    }

    /** The rest of an object is left out if its start is in the file before, with the keys that tell what is secret. */
    private void writeEnded(Held held, StringBuilder records) {
        LinePiece first = held._starts.firstEntry().getValue();
        String log = held._log.toString();
        boolean hides = _hasSecrets && !_begunStreams.contains(first.stream()) && isRestOfObject(LinePiece.textOf(log));
        write(first, hides ? TextRedactor.REPLACEMENT : log, records);
    }

    private void write(LinePiece first, String log, StringBuilder records) {
        _begunStreams.add(first.stream());
        first.appendWithLog(log, records);
    }

    private static boolean isRestOfObject(@Nullable String line) {
        String text = line == null ? "" : line.strip();
        String beforeBrace = StringUtils.substringBefore(text, "{");
        return text.endsWith("}")
                && !JsonText.isJson(text.substring(beforeBrace.length()))
                && (beforeBrace.contains("\":")
                        || StringUtils.countMatches(text, '}') > StringUtils.countMatches(text, '{'));
    }
}
