package io.pinotconform.engine.internal.framing;

import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The members of one object on the way to the records, other than those that lead there. */
final class EnclosingMembers {
    /** A member's text is its key, a colon and its value, which may be malformed. */
    static final class Member {
        private final byte[] _text;
        private final int _keyLength;

        Member(byte[] text, int keyLength) {
            _text = text;
            _keyLength = keyLength;
        }

        String key() {
            return JsonText.decode(_text, 0, _keyLength);
        }

        void appendTo(JsonBuffer out) {
            out.append(_text, 0, _text.length);
            out.append(',');
        }
    }

    private final List<Member> _members = new ArrayList<>();
    private long _bytes;

    /** The key has its quotes. Past {@code maxBytes} a member is only counted, since no record could hold it. */
    void add(byte[] key, byte[] value, int maxBytes) {
        if (_bytes <= maxBytes) {
            byte[] text = Arrays.copyOf(key, key.length + 1 + value.length);
            text[key.length] = ':';
            System.arraycopy(value, 0, text, key.length + 1, value.length);
            _members.add(new Member(text, key.length));
        }
        _bytes += key.length + value.length + 2L;
    }

    List<Member> members() {
        return _members;
    }

    /** With a comma after each. */
    long bytes() {
        return _bytes;
    }

    /** The members as an object. If some were only counted, it is longer than a record may be. */
    byte[] toObject() {
        JsonBuffer out = new JsonBuffer();
        out.append('{');
        _members.forEach(member -> member.appendTo(out));
        out.close('}');
        return Arrays.copyOf(out.bytes(), out.size());
    }

    void writeTo(Spool spool) throws IOException {
        spool.writeLong(_bytes);
        spool.writeLong(_members.size());
        for (Member member : _members) {
            spool.writeLong(member._keyLength);
            spool.writeLong(member._text.length);
            spool.write(member._text, 0, member._text.length);
        }
    }

    static EnclosingMembers readFrom(Spool spool, long position) throws IOException {
        EnclosingMembers read = new EnclosingMembers();
        read._bytes = spool.readLong(position);
        long p = position + 2 * Long.BYTES;
        for (long left = spool.readLong(position + Long.BYTES); left > 0; left--) {
            byte[] text = spool.read(p + 2 * Long.BYTES, new byte[(int) spool.readLong(p + Long.BYTES)]);
            read._members.add(new Member(text, (int) spool.readLong(p)));
            p += 2L * Long.BYTES + text.length;
        }
        return read;
    }
}
