package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.ConfigException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Finds the key of {@code fieldPathsToHash}. Only whoever starts the JVM can name it: a table config cannot. */
final class HashKey {
    private static final String VARIABLE = "PINOT_CONFORM_HASH_KEY";
    private static final String FILE_VARIABLE = "PINOT_CONFORM_HASH_KEY_FILE";
    private static final String FILE_PROPERTY = "pinot.conform.hash.key.file";

    /** Whoever has one value and its hash could find a shorter key by trying all. */
    private static final int MIN_BYTES = 16;

    private HashKey() {}

    /** Throws a {@link ConfigException}, which never quotes the key, if there is no usable one. */
    static byte[] read() {
        String key = System.getenv(VARIABLE);
        String file = System.getProperty(FILE_PROPERTY, System.getenv(FILE_VARIABLE));
        if (StringUtils.isEmpty(key) && StringUtils.isEmpty(file)) {
            throw problem("there is none. Set the environment variable " + VARIABLE + " to it, or " + FILE_VARIABLE
                    + " to a file that holds it. 'openssl rand -hex 32' makes one.");
        }
        if (StringUtils.isNoneEmpty(key, file)) {
            throw problem("both " + VARIABLE + " and a key file are set. Set only one.");
        }
        byte[] bytes = (StringUtils.isEmpty(key) ? textOf(file) : key).strip().getBytes(UTF_8);
        if (bytes.length < MIN_BYTES) {
            throw problem(
                    "the one given has fewer than " + MIN_BYTES + " bytes. 'openssl rand -hex 32' makes a good one.");
        }
        return bytes;
    }

    private static String textOf(String file) {
        try {
            return Files.readString(Path.of(file));
        } catch (IOException | InvalidPathException e) {
            // The key itself may have been given in place of its file.
            throw problem("its file cannot be read as UTF-8 text ("
                    + e.getClass().getSimpleName() + "). Check " + FILE_VARIABLE + " or -D" + FILE_PROPERTY + ".");
        }
    }

    static ConfigException problem(String why) {
        return new ConfigException(List.of("fieldPathsToHash needs a key, and " + why));
    }
}
