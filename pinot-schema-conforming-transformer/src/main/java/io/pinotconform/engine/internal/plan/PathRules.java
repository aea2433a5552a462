package io.pinotconform.engine.internal.plan;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How far one path has matched the config's patterns. Immutable. Two are equal if every longer path fares alike. */
final class PathRules {
    private final Progress _drop;
    private final Progress _unindex;
    private final Progress _require;

    private PathRules(Progress drop, Progress unindex, Progress require) {
        _drop = drop;
        _unindex = unindex;
        _require = require;
    }

    static PathRules atRoot(BlockOptions config) {
        return new PathRules(
                Progress.start(config.fieldPathsToDrop()),
                Progress.start(config.policies().fieldPathsToUnindex()),
                Progress.start(config.policies().requiredPaths()));
    }

    /** Null stands for any key that no pattern names. Which pattern dropped or unindexed a path is forgotten. */
    PathRules step(@Nullable String key) {
        Progress drop = _drop.step(key).forgetWhichMatched();
        Progress unindex = drop._matched ? Progress.MATCHED : _unindex.step(key).forgetWhichMatched();
        return new PathRules(drop, unindex, _require.step(key));
    }

    /** The keys for which {@link #step} may answer otherwise than for null. */
    List<String> nextKeys() {
        List<String> keys = new ArrayList<>();
        for (Progress progress : List.of(_drop, _unindex, _require)) {
            for (int i = 0; i < progress._patterns.size(); i++) {
                keys.addAll(progress._patterns.get(i).nextKeys(progress._bits.get(i)));
            }
        }
        return keys;
    }

    boolean isDropped() {
        return _drop._matched;
    }

    boolean isUnindexed() {
        return _unindex._matched;
    }

    /** The required paths that this one is at or below, by their position in the option. */
    BitSet required() {
        return _require.matches();
    }

    /** Whether a longer path may be dropped or required, which also holds inside a value that moves as a whole. */
    boolean reachesIntoAnyValue() {
        return _drop.isUndecided() || _require.isUndecided();
    }

    boolean unindexesBelow() {
        return _unindex.isUndecided();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PathRules && identity().equals(((PathRules) other).identity());
    }

    @Override
    public int hashCode() {
        return identity().hashCode();
    }

    private List<Object> identity() {
        return List.of(_drop._matched, _drop._bits, _unindex._matched, _unindex._bits, _require._bits);
    }

    /** The progress of each pattern of one option. */
    private static final class Progress {
        static final Progress MATCHED = new Progress(List.of(), List.of(), true);

        private final List<KeyPattern> _patterns;
        private final List<Long> _bits;
        private final boolean _matched;

        Progress(List<KeyPattern> patterns, List<Long> bits, boolean matched) {
            _patterns = patterns;
            _bits = bits;
            _matched = matched;
        }

        static Progress start(List<KeyPattern> patterns) {
            return new Progress(
                    patterns, patterns.stream().map(KeyPattern::start).collect(Collectors.toList()), false);
        }

        Progress step(@Nullable String key) {
            List<Long> bits = new ArrayList<>();
            for (int i = 0; i < _patterns.size(); i++) {
                bits.add(_patterns.get(i).step(_bits.get(i), key));
            }
            return new Progress(_patterns, bits, _matched);
        }

        Progress forgetWhichMatched() {
            return matches().isEmpty() ? this : MATCHED;
        }

        BitSet matches() {
            BitSet matches = new BitSet();
            for (int i = 0; i < _patterns.size(); i++) {
                matches.set(i, _patterns.get(i).isMatch(_bits.get(i)));
            }
            return matches;
        }

        boolean isUndecided() {
            return _bits.stream().filter(bits -> bits != 0).count() > matches().cardinality();
        }
    }
}
