package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.ReshapeOptions;
import io.pinotconform.json.JsonText;
import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.binary.Hex;

/**
 * Gives a value's keyed hash, as {@code hmac:}, 8 hex digits that name the key, a colon, and the first 32 hex digits of
 * its HMAC-SHA256. The form is recognised without the key, so a hash outlives a change of key. It belongs to one
 * thread.
 */
final class Hasher {
    private static final String ALGORITHM = "HmacSHA256";
    private static final String PREFIX = "hmac:";
    private static final int ID_DIGITS = 8;
    private static final int HASH_DIGITS = 32;
    private static final int COLON = PREFIX.length() + ID_DIGITS;

    /** No value has these bytes, as they are not UTF-8. */
    private static final byte[] ID_INPUT = {(byte) 0xFF};

    /** A longer number, or one with a larger exponent, is hashed as it is written. No column respells such a one. */
    private static final int MAX_PLAIN_DIGITS = 1000;

    private final Mac _mac;
    private final String _prefix;

    /** Throws a {@link ConfigException} if the key is missing, or is not the one that the options name. */
    Hasher(ReshapeOptions options) {
        try {
            _mac = Mac.getInstance(ALGORITHM);
            _mac.init(new SecretKeySpec(HashKey.read(), ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM has no " + ALGORITHM + ".", e);
        }
        String id = digits(ID_INPUT, ID_DIGITS);
        if (options.hashKeyId() != null && !id.equals(options.hashKeyId())) {
            throw HashKey.problem("the one given has the id " + id + ", where hashKeyId is " + options.hashKeyId()
                    + ". Its hashes would not match the stored ones. Give the table's key, or change hashKeyId.");
        }
        _prefix = PREFIX + id + ":";
    }

    String hash(String text) {
        return _prefix + digits(text.getBytes(UTF_8), HASH_DIGITS);
    }

    private String digits(byte[] input, int count) {
        return new String(Hex.encodeHex(_mac.doFinal(input)), 0, count);
    }

    /** What is hashed for a number or a boolean. A column may respell a number, so all its spellings give one text. */
    static String textOf(String literal) {
        if (literal.length() > MAX_PLAIN_DIGITS || Character.isLetter(literal.charAt(0))) {
            return literal;
        }
        try {
            BigDecimal number = new BigDecimal(literal).stripTrailingZeros();
            return Math.abs((long) number.scale()) > MAX_PLAIN_DIGITS ? literal : number.toPlainString();
        } catch (NumberFormatException | ArithmeticException e) {
            return literal;
        }
    }

    static boolean isHash(String text) {
        if (text.length() != COLON + 1 + HASH_DIGITS || !text.startsWith(PREFIX)) {
            return false;
        }
        for (int i = PREFIX.length(); i < text.length(); i++) {
            if (!JsonText.isOneOf(text.charAt(i), i == COLON ? ":" : "0123456789abcdef")) {
                return false;
            }
        }
        return true;
    }
}
