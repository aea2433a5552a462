package io.pinotconform.engine.internal.inspect;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.plan.Derivations;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Compares the functions of two definitions of a table. */
public final class FunctionChanges {
    private FunctionChanges() {}

    /** The derived columns that stay and stop reading what a new rule reaches, each with those paths. */
    public static Map<String, List<String>> hiddenFromScrub(Layout before, Layout after) {
        Derivations derivations = new Derivations(before);
        Map<String, List<String>> paths = new TreeMap<>();
        derivations.valueColumns().stream()
                .filter(after.schema()::hasColumn)
                .forEach(column -> paths.put(column, derivations.pathsHiddenFromScrub(column, after)));
        paths.values().removeIf(List::isEmpty);
        return paths;
    }
}
