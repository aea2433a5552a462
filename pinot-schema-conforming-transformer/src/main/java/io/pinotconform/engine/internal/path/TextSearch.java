package io.pinotconform.engine.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.json.ByteWords;
import io.pinotconform.json.JsonText;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks for a text in strings and numbers, in any letter case. Immutable. */
public final class TextSearch {
    private static final Pattern NUMERIC = Pattern.compile("-?\\d*(\\.\\d*)?");

    /** Characters that JSON writes as they are, unless as hex, and that have no other case outside ASCII. */
    private static final Pattern PLAIN = Pattern.compile("[\\p{Print}\\p{Lo}&&[^\"\\\\/]]+");

    private final String _folded;
    private final boolean _mayBeInNumber;

    /** A column forgets the zeros at a fraction's end, so a number counts as having all that the text asks for. */
    private final String _zeros;

    /** The UTF-8 that each match has, in lower case. */
    private final byte[] _piece;

    public TextSearch(String text) {
        _folded = fold(text);
        _mayBeInNumber = NUMERIC.matcher(text).matches();
        _zeros = _mayBeInNumber && text.matches(".*\\.\\d+") ? "0".repeat(text.length()) : "";
        _piece = PLAIN.matcher(_zeros.isEmpty() ? _folded : _folded.replaceFirst("\\.?0+$", ""))
                .results()
                .map(piece -> piece.group().getBytes(UTF_8))
                .max(Comparator.comparingInt(piece -> piece.length))
                .orElse(new byte[0]);
    }

    /** Takes the text as a JSON string, which is how both of Pinot's engines read every character alike. */
    public static TextSearch ofLiteral(@Nullable Object json) {
        PathValue text = PathValue.parse(String.valueOf(json));
        if (text == null) {
            throw Functions.needsLiteral(Functions.FIND, 0);
        }
        return new TextSearch(text.written());
    }

    /** No other character becomes one of ASCII, as the Kelvin sign would, so that bytes can rule a match out. */
    private static String fold(String text) {
        if (CharMatcher.ascii().matchesAllOf(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        StringBuilder folded = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            int lower = Character.toLowerCase(Character.toUpperCase(c));
            folded.appendCodePoint(c > Ascii.MAX && lower <= Ascii.MAX ? c : lower);
        });
        return folded.toString();
    }

    public boolean mayBeInNumber() {
        return _mayBeInNumber;
    }

    public boolean isIn(@Nullable PathValue value) {
        if (value == null || value.kind() == PathValue.Kind.BOOLEAN) {
            return false;
        }
        if (value.kind() == PathValue.Kind.NUMBER) {
            return _mayBeInNumber && withZeros(value.text()).contains(_folded);
        }
        return value.kind() == PathValue.Kind.STRING
                ? fold(value.written()).contains(_folded)
                : isInStored(value.json());
    }

    private String withZeros(String number) {
        return _zeros.isEmpty() ? number : number + (number.contains(".") ? "" : ".") + _zeros;
    }

    /** For a cell of a JSON column. One that is no JSON has no values. */
    public boolean isInStored(String stored) {
        String json = StoredShape.removeFrom(stored);
        byte[] in = json.getBytes(UTF_8);
        return mayBeIn(in, 0, in.length) && JsonText.isJson(json.strip()) && isInChecked(in, 0, in.length);
    }

    /** For well-formed JSON. */
    public boolean isInChecked(byte[] in, int from, int to) {
        return mayBeIn(in, from, to)
                && JsonScalars.any(in, from, to, (start, end) -> isIn(PathValue.of(in, start, end)));
    }

    /** A quick test on any number of JSON values. If it is false, none has the text. */
    public boolean mayBeIn(byte[] in, int from, int to) {
        return hasPiece(in, from, to)
                || hasHexEscape(in, from, to)
                || (_mayBeInNumber && (hasExponent(in, from, to, 'e') || hasExponent(in, from, to, 'E')));
    }

    private boolean hasPiece(byte[] in, int from, int to) {
        if (_piece.length == 0) {
            return true;
        }
        for (int p = ByteWords.candidateFor(_piece, in, from, to);
                p < to;
                p = ByteWords.candidateFor(_piece, in, p + 1, to)) {
            int same = 0;
            while (same < _piece.length && (byte) Ascii.toLowerCase((char) in[p + same]) == _piece[same]) {
                same++;
            }
            if (same == _piece.length) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasHexEscape(byte[] in, int from, int to) {
        int p = ByteWords.indexOf(in, from, to, '\\');
        while (p + 1 < to && in[p + 1] != 'u') {
            p = ByteWords.indexOf(in, p + 2, to, '\\');
        }
        return p + 1 < to;
    }

    private static boolean hasExponent(byte[] in, int from, int to, char letter) {
        int p = ByteWords.indexOf(in, from + 1, to, letter);
        while (p < to && !JsonText.isDigit(in[p - 1])) {
            p = ByteWords.indexOf(in, p + 1, to, letter);
        }
        return p < to;
    }
}
