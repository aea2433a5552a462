package io.pinotconform.json;

/** Picks out the keys for which the scanner raises {@link JsonScanner#WATCHED}. */
public interface KeyTest {
    /** The key is given in plain UTF-8, without quotes or escapes. */
    boolean matches(byte[] key, int from, int to);
}
