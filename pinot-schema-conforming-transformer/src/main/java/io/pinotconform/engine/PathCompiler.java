package io.pinotconform.engine;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.PathPattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.tuple.Pair;
import org.jspecify.annotations.Nullable;

/**
 * Joins the schema tree and the path patterns into {@link PathState}s. A state stands for a place in the tree, or
 * none, together with the progress of every pattern.
 */
final class PathCompiler {
    /** Patterns with many wildcards multiply each other's states. This bounds those that lie outside the tree. */
    static final int MAX_PATTERN_STATES = 20_000;

    private final List<PathPattern> _drops;
    private final List<PathState> _states = new ArrayList<>();
    private final List<List<Long>> _progressOfState = new ArrayList<>();
    private final Map<Pair<@Nullable PathNode, List<Long>>, PathState> _known = new HashMap<>();
    private int _patternStates;

    private PathCompiler(List<PathPattern> drops) {
        _drops = drops;
    }

    /** The states by their ids. The first is the root's. */
    static PathState[] compile(PathNode root, List<PathPattern> drops) {
        PathCompiler compiler = new PathCompiler(drops);
        List<Long> start = new ArrayList<>();
        drops.forEach(pattern -> start.add(pattern.start()));
        compiler.add(root, start, false);
        for (int id = 0; id < compiler._states.size(); id++) {
            compiler.link(compiler._states.get(id), compiler._progressOfState.get(id));
        }
        return compiler._states.toArray(new PathState[0]);
    }

    private void link(PathState state, List<Long> progress) {
        PathNode node = state.node();
        Map<String, PathNode> children = node == null ? Map.of() : node.children();
        Set<String> keys = new LinkedHashSet<>(children.keySet());
        for (int i = 0; i < progress.size(); i++) {
            keys.addAll(_drops.get(i).nextKeys(progress.get(i)));
        }
        Map<String, PathState> named = new LinkedHashMap<>();
        keys.forEach(key -> named.put(key, step(state, progress, children.get(key), key)));
        state.link(named, step(state, progress, null, null));
    }

    private PathState step(PathState from, List<Long> progress, @Nullable PathNode node, @Nullable String key) {
        boolean dropped = from.isDropped();
        List<Long> next = new ArrayList<>();
        for (int i = 0; i < progress.size(); i++) {
            next.add(_drops.get(i).step(progress.get(i), key));
            dropped |= _drops.get(i).isMatch(next.get(i));
        }
        // Below a dropped path no pattern matters any more.
        List<Long> kept = dropped ? List.of() : next;
        PathState known = _known.get(Pair.of(node, kept));
        return known == null ? add(node, kept, dropped) : known;
    }

    private PathState add(@Nullable PathNode node, List<Long> progress, boolean dropped) {
        if (node == null && ++_patternStates > MAX_PATTERN_STATES) {
            throw new ConfigException(List.of("The path patterns combine into more than " + MAX_PATTERN_STATES
                    + " states. Use fewer patterns that have a wildcard after a '**'."));
        }
        PathState state =
                new PathState(_states.size(), node, dropped, progress.stream().anyMatch(bits -> bits != 0));
        _states.add(state);
        _progressOfState.add(progress);
        _known.put(Pair.of(node, progress), state);
        return state;
    }
}
