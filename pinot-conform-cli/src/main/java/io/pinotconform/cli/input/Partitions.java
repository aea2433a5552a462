package io.pinotconform.cli.input;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fields that Hive folders such as {@code region=us/} give to the records below them. */
public final class Partitions {
    private static final Pattern FOLDER = Pattern.compile("([^=]+)=(.*)");
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final String MISSING = "__HIVE_DEFAULT_PARTITION__";

    private Partitions() {}

    /** The Hive folders in a file's path as it is written, so not those above the working folder. */
    public static List<String> foldersOf(Path file) {
        Path path = file.normalize();
        List<String> folders = new ArrayList<>();
        for (int i = 0; i < path.getNameCount() - 1; i++) {
            String folder = path.getName(i).toString();
            if (FOLDER.matcher(folder).matches()) {
                folders.add(folder);
            }
        }
        return folders;
    }

    /** Of two folders with one key, the later one counts. Other folders give nothing. */
    static Map<String, String> fieldsOf(List<String> folders) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (String folder : folders) {
            Matcher parts = FOLDER.matcher(folder);
            if (parts.matches()) {
                fields.put(decoded(parts.group(1)), decoded(parts.group(2)));
            }
        }
        fields.values().removeIf(value -> value.isEmpty() || value.equals(MISSING));
        return fields;
    }

    /** Hive leaves a plus sign, and a percent sign that begins no escape, as they are. */
    private static String decoded(String text) {
        return ESCAPES.matcher(text)
                .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), StandardCharsets.UTF_8)));
    }
}
