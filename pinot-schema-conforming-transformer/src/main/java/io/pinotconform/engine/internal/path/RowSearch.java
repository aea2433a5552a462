package io.pinotconform.engine.internal.path;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds one path in all the JSON texts of a row. It belongs to one thread. */
public final class RowSearch {
    private final List<String> _paths;
    private final List<PathSearch> _searches;

    /** Takes the path within each text. One that differs from the first is inside a JSON column, and not the extras. */
    public RowSearch(List<String> paths) {
        _paths = paths;
        _searches = paths.stream().map(PathSearch::new).collect(Collectors.toList());
    }

    public @Nullable Matches in(IntFunction<@Nullable String> texts) {
        Matches all = null;
        for (int i = 0; i < _paths.size(); i++) {
            Matches found = _searches.get(i).in(texts.apply(i));
            all = _paths.get(i).equals(_paths.get(0)) ? Matches.join(all, found) : Matches.behind(all, found);
        }
        return all;
    }
}
