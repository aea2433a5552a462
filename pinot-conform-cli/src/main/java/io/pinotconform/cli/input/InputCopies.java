package io.pinotconform.cli.input;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOFunction;

/** Temporary copies of inputs. They hold dropped values, so each is named for its process and must not outlast it. */
public final class InputCopies {
    private static final String PREFIX = "pinot-conform-input-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,18})-\\d+\\.tmp");
    private static final Set<String> OURS = new HashSet<>();

    private InputCopies() {}

    /** An empty file that only its owner can read. */
    static synchronized Path create() throws IOException {
        Path copy = Files.createTempFile(PREFIX + ProcessHandle.current().pid() + "-", null);
        copy.toFile().deleteOnExit();
        OURS.add(copy.toFile().getName());
        return copy;
    }

    /** Opens a copy of the content, which lasts for as long as the reader holds it open. */
    static <T> T read(InputStream content, IOFunction<Path, T> reader) throws IOException {
        Path copy = create();
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                content.transferTo(out);
            }
            return reader.apply(copy);
        } finally {
            // If the system cannot delete an open file, it is deleted at exit.
            copy.toFile().delete();
        }
    }

    /** Removes the copies of processes that were killed. In a container, such a one may have had this one's id. */
    public static synchronized void removeAbandoned() {
        File[] files = FileUtils.getTempDirectory().listFiles((parent, name) -> isAbandoned(name));
        if (files != null) {
            for (File file : files) {
                file.delete();
            }
        }
    }

    private static boolean isAbandoned(String name) {
        Matcher copy = NAME.matcher(name);
        return copy.matches()
                && !OURS.contains(name)
                && ProcessHandle.of(Long.parseLong(copy.group(1)))
                        .map(ProcessHandle.current()::equals)
                        .orElse(true);
    }
}
