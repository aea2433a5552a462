package io.pinotconform.cli.input;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the CRI log of a Kubernetes container into the JSON Lines that Docker writes. Each line gives one line, so that
 * line numbers hold: a partial line an empty one, and a line of another kind itself. Bytes are not decoded, which
 * leaves bad UTF-8 and long records to the engine.
 */
final class CriLines extends InputStream {
    private static final Pattern PREFIX =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(?:Z|[+-][\\d:]+)) (stdout|stderr) ([FP])(?::\\S*)?(?: |$)");

    private static final Pattern ANY_LINE = Pattern.compile("^" + PREFIX.pattern(), Pattern.MULTILINE);

    /** More than a prefix needs. */
    private static final int PREFIX_BYTES = 128;

    private record Message(String time, ByteArrayOutputStream log) {}

    private final InputStream _in;
    private final int _maxKept;
    private final Map<String, Message> _unfinished = new LinkedHashMap<>();
    private final byte[] _buffer = new byte[1 << 13];
    private int _position;
    private int _limit;
    private ByteBuffer _ready = ByteBuffer.allocate(0);

    private CriLines(InputStream in, ReadLimit limit) {
        _in = in;
        _maxKept = limit.bytes();
    }

    /** The text as JSON: converted if it begins as a CRI log does, and else as it is. */
    static InputStream orJson(InputStream utf8, ReadLimit limit) throws IOException {
        InputStream in = new BufferedInputStream(utf8);
        // The hole that copytruncate leaves can be of any length.
        String start = Signature.peek(in);
        while (start.startsWith("\0")) {
            in.skipNBytes(start.chars().takeWhile(each -> each == 0).count());
            start = Signature.peek(in);
        }
        return ANY_LINE.matcher(start).find() ? new CriLines(in, limit) : in;
    }

    @Override
    public int read() throws IOException {
        return fill() ? _ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, _ready.remaining());
        _ready.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        if (_ready.hasRemaining()) {
            return true;
        }
        byte[] line = readLine();
        if (line == null && _unfinished.isEmpty()) {
            return false;
        }
        byte[] json = line == null ? finish(_unfinished.keySet().iterator().next()) : convert(line);
        _ready = ByteBuffer.allocate(json.length + 1).put(json).put((byte) '\n').flip();
        return true;
    }

    private byte[] convert(byte[] line) throws IOException {
        Matcher prefix =
                PREFIX.matcher(new String(line, 0, Math.min(line.length, PREFIX_BYTES), StandardCharsets.ISO_8859_1));
        if (!prefix.lookingAt()) {
            return line;
        }
        String stream = prefix.group(2);
        ByteArrayOutputStream log = _unfinished
                .computeIfAbsent(stream, unused -> new Message(prefix.group(1), new ByteArrayOutputStream()))
                .log();
        // A message that fills the limit is longer than maxRecordBytes, so it is rejected and never stored in part.
        log.write(line, prefix.end(), Math.min(line.length - prefix.end(), _maxKept - log.size()));
        return prefix.group(3).equals("P") ? new byte[0] : finish(stream);
    }

    private byte[] finish(String stream) throws IOException {
        Message message = Objects.requireNonNull(_unfinished.remove(stream));
        byte[] log = message.log().toByteArray();
        return JsonLine.of(out -> {
            out.writeStartObject();
            out.writeFieldName("log");
            out.writeUTF8String(log, 0, log.length);
            out.writeStringField("stream", stream);
            out.writeStringField("time", message.time());
            out.writeEndObject();
        });
    }

    /** Without its line break and any NULs before it. Null at the end. */
    private byte @Nullable [] readLine() throws IOException {
        while (hasInput() && _buffer[_position] == 0) {
            _position++;
        }
        if (!hasInput()) {
            return null;
        }
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        do {
            int start = _position;
            while (_position < _limit && _buffer[_position] != '\n') {
                _position++;
            }
            line.write(_buffer, start, (int) Math.min(_position - start, (long) _maxKept + PREFIX_BYTES - line.size()));
        } while (_position == _limit && hasInput());
        _position = Math.min(_position + 1, _limit);
        byte[] bytes = line.toByteArray();
        return bytes.length > 0 && bytes[bytes.length - 1] == '\r' ? Arrays.copyOf(bytes, bytes.length - 1) : bytes;
    }

    private boolean hasInput() throws IOException {
        if (_position == _limit) {
            _position = 0;
            _limit = Math.max(0, _in.read(_buffer));
        }
        return _position < _limit;
    }

    @Override
    public void close() throws IOException {
        _in.close();
    }
}
