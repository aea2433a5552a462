package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.json.ByteWords;
import io.pinotconform.json.JsonText;

/** Reads a JSON string whose content may itself be JSON. */
final class EmbeddedJson {
    private EmbeddedJson() {}

    /** The content in UTF-8. Half a surrogate pair, which UTF-8 cannot hold, becomes an escape. */
    static byte[] bytesOf(byte[] in, int from, int to) {
        byte[] bytes = JsonText.unescape(in, from, to);
        if (ByteWords.indexOf(bytes, 0, bytes.length, '?') == bytes.length) {
            return bytes;
        }
        StringBuilder json = new StringBuilder();
        String text = JsonText.decode(in, from, to);
        boolean isEscaped = false;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            // After a backslash it is malformed, and must stay so.
            if (Character.getType(c) == Character.SURROGATE && !isEscaped) {
                json.append('\\').append('u').append(Integer.toHexString(c));
            } else {
                json.appendCodePoint(c);
            }
            isEscaped = c == '\\' && !isEscaped;
            i += Character.charCount(c);
        }
        return json.toString().getBytes(UTF_8);
    }
}
