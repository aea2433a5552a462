package io.pinotconform.engine.internal.plan;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockOptions;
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
public final class PathCompiler {
    /** Patterns with many wildcards multiply each other's states. This bounds those that lie outside the tree. */
    static final int MAX_PATTERN_STATES = 20_000;

    private final List<PathState> _states = new ArrayList<>();
    private final List<PathRules> _rulesOfState = new ArrayList<>();
    private final Map<Pair<@Nullable PathNode, PathRules>, PathState> _known = new HashMap<>();
    private int _patternStates;

    private PathCompiler() {}

    /** The root's state for the patterns alone, without a schema. */
    public static PathState compile(BlockOptions config) {
        return compile(new PathNode(), PathRules.atRoot(config))[0];
    }

    /** The states by their ids. The first is the root's. */
    static PathState[] compile(PathNode root, PathRules rules) {
        PathCompiler compiler = new PathCompiler();
        compiler.stateOf(root, rules);
        for (int id = 0; id < compiler._states.size(); id++) {
            compiler.link(compiler._states.get(id), compiler._rulesOfState.get(id));
        }
        return compiler._states.toArray(new PathState[0]);
    }

    private void link(PathState state, PathRules rules) {
        PathNode node = state.node();
        Map<String, PathNode> children = node == null ? Map.of() : node.children();
        Set<String> keys = new LinkedHashSet<>(children.keySet());
        keys.addAll(rules.nextKeys());
        Map<String, PathState> named = new LinkedHashMap<>();
        keys.forEach(key -> named.put(key, stateOf(children.get(key), rules.step(key))));
        state.link(named, stateOf(null, rules.step(null)));
    }

    private PathState stateOf(@Nullable PathNode node, PathRules rules) {
        return _known.computeIfAbsent(Pair.of(node, rules), unused -> {
            if (node == null && ++_patternStates > MAX_PATTERN_STATES) {
                throw new ConfigException(List.of("The path patterns combine into more than " + MAX_PATTERN_STATES
                        + " states. Use fewer patterns that have a wildcard after a '**'."));
            }
            PathState state = new PathState(_states.size(), node, rules);
            _states.add(state);
            _rulesOfState.add(rules);
            return state;
        });
    }
}
