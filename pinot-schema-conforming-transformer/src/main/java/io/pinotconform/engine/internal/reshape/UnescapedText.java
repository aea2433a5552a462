package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.lang3.StringUtils;

/**
 * Undoes the escapes in which a key can hide: those of JSON at any depth of strings in strings, nginx's, a URL's,
 * HTML's for a quote, a terminal's colours, and the NULs of UTF-16. The text is Latin-1, with a character for each
 * byte.
 */
final class UnescapedText {
    private static final String HTML_QUOTE = "&quot;";

    private final String _text;
    private final StringBuilder _out = new StringBuilder();
    private int _position;
    private boolean _afterBackslash;
    private char _highSurrogate;

    private UnescapedText(String text) {
        _text = text;
    }

    static String of(String text) {
        if (StringUtils.containsNone(text, '\\', '%', '&', '\0', Unescaped.ESCAPE)) {
            return text;
        }
        return new UnescapedText(text).readTo(Integer.MAX_VALUE)._out.toString();
    }

    /** How much of the text gives the first {@code length} characters of its unescaped form. */
    static int originOf(String text, int length) {
        return new UnescapedText(text).readTo(length)._position;
    }

    private UnescapedText readTo(int length) {
        while (_position < _text.length() && _out.length() < length) {
            char c = _text.charAt(_position++);
            int digits = c == '%' || (_afterBackslash && c == 'x') ? 2 : _afterBackslash && c == 'u' ? 4 : 0;
            int code = hex(digits);
            int colour = (code < 0 ? c : code) == Unescaped.ESCAPE ? Unescaped.endOfColour(_text, _position) : -1;
            if (colour >= 0) {
                _position = colour;

                _afterBackslash = false;
            } else if (code >= 0x80 && digits == 4) {
                appendUtf8((char) code);
            } else if (code >= 0) {
                append((char) code);
            } else if (_text.startsWith(HTML_QUOTE, _position - 1)) {
                _position += HTML_QUOTE.length() - 1;
                append('"');
            } else {
                append(_afterBackslash && "bfnrt".indexOf(c) >= 0 ? ' ' : c);
            }
        }
        return this;
    }

    /** Reads so many hex digits. If they are not there, it reads nothing and gives -1. */
    private int hex(int digits) {
        int code = digits == 0 || _position + digits > _text.length() ? -1 : 0;
        for (int i = 0; i < digits && code >= 0; i++) {
            int digit = Character.digit(_text.charAt(_position + i), 16);
            code = digit < 0 ? -1 : code << 4 | digit;
        }
        _position += code < 0 ? 0 : digits;
        return code;
    }

    private void append(char c) {
        if (c != '\0') {
            _afterBackslash = c == '\\';
            if (!_afterBackslash) {
                _out.append(c);
            }
        }
    }

    private void appendUtf8(char c) {
        _afterBackslash = false;
        if (Character.isHighSurrogate(c)) {
            _highSurrogate = c;
        } else {
            String character = (Character.isLowSurrogate(c) ? String.valueOf(_highSurrogate) : "") + c;
            _out.append(new String(character.getBytes(UTF_8), ISO_8859_1));
        }
    }
}
