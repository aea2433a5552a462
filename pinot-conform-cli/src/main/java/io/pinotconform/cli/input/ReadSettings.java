package io.pinotconform.cli.input;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user said about the inputs' form. A null or empty part is left to the file. */
public record ReadSettings(
        @Nullable Format format,
        List<String> header,
        @Nullable Charset encoding,
        int skipRows,
        @Nullable Character separator,
        boolean tsvQuotes,
        @Nullable String sheet) {
    static final ReadSettings DEFAULTS = new ReadSettings(null, List.of(), null, 0, null, false, null);
}
