package io.pinotconform.cli.output;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

/** Renders the self-contained HTML pages. Mustache escapes every value, so users' text stays text. */
public final class Pages {
    private Pages() {}

    /** The template is a resource of the class path. */
    public static void render(String template, Map<String, ?> values, Writer out) throws IOException {
        new DefaultMustacheFactory().compile(template).execute(out, values).flush();
    }
}
