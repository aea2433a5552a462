package io.pinotconform.cli.profile;

import io.pinotconform.config.internal.KeyPattern;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some records hold, path by path. A {@code *} in a path stands for keys that are data.
 *
 * @param paths each directly before those below it
 * @param overflowed whether there were more paths than {@link Profiler#MAX_PATHS}, so that some share a {@code *}
 */
public record Profile(long records, long bytes, SortedMap<String, PathStats> paths, boolean overflowed) {
    static final Comparator<String> TREE_ORDER = Comparator.<String, String>comparing(path -> path.replace('.', '\0'))
            .thenComparing(Comparator.naturalOrder());

    /** The share of the records that have a value other than null at the path. */
    public double fill(PathStats path) {
        return Math.min(1, (double) path.filled() / Math.max(1, records));
    }

    public double shareOfBytes(long some) {
        return (double) some / Math.max(1, bytes);
    }

    /** Whether any of its values is not an object, so that it is stored itself rather than member by member. */
    public static boolean isLeaf(PathStats path) {
        return path.values().count(Kind.OBJECT) == 0 || path.values().share(Kind.OBJECT) < 1;
    }

    public static boolean isFolded(String path) {
        return KeyPattern.split(path).contains(KeyNode.ANY_KEY);
    }

    /** The nearest path above this one that the records have. A dotted key can pass over several. */
    public @Nullable String parentOf(String path) {
        for (int dot = path.lastIndexOf('.'); dot >= 0; dot = path.lastIndexOf('.', dot - 1)) {
            if (paths.containsKey(path.substring(0, dot))) {
                return path.substring(0, dot);
            }
        }
        return null;
    }

    /** The paths that are stored themselves, those with the most bytes first. */
    public Stream<Map.Entry<String, PathStats>> largestLeaves() {
        return paths.entrySet().stream()
                .filter(path -> path.getValue().values().share(Kind.OBJECT) < 0.5)
                .sorted(Comparator.comparingLong(path -> -path.getValue().bytes()));
    }
}
