package io.pinotconform.pathindex;

import com.google.common.collect.Lists;
import io.pinotconform.engine.internal.path.JsonTokens;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One spelling of one path: the keys and the arrays that lead to it. Its place in the tree never changes. */
abstract class IndexNode {
    /** The step from its parent. The order is that of the format. */
    enum Step {
        KEY,
        ELEMENTS,
        /** Stands for the plain keys that found no room. */
        OTHER_KEYS,
        /** Stands for anything at the parent's path or below it. */
        ANY_KEYS;

        static final List<Step> ALL = List.of(values());

        int number() {
            return ALL.indexOf(this);
        }
    }

    final @Nullable IndexNode _parent;
    final Step _step;
    final String _key;

    /** How many of the steps to it go into an array. */
    final int _arrays;

    private Map<String, IndexNode> _members = Map.of();
    private List<IndexNode> _unusual = List.of();
    private Map<Step, IndexNode> _others = Map.of();

    IndexNode(@Nullable IndexNode parent, Step step, String key) {
        _parent = parent;
        _step = step;
        _key = key;
        _arrays = (parent == null ? 0 : parent._arrays) + (step == Step.ELEMENTS ? 1 : 0);
    }

    /** A plain key is one part of a path. */
    static boolean isPlain(String key) {
        return key.indexOf('.') < 0 && key.indexOf('[') < 0;
    }

    final void adopt(IndexNode child) {
        if (child._step != Step.KEY) {
            _others = _others.isEmpty() ? new EnumMap<>(Step.class) : _others;
            _others.put(child._step, child);
            return;
        }
        _members = _members.isEmpty() ? new HashMap<>() : _members;
        _members.put(child._key, child);
        if (!isPlain(child._key)) {
            _unusual = _unusual.isEmpty() ? new ArrayList<>() : _unusual;
            _unusual.add(child);
        }
    }

    /** The members whose keys are not plain. */
    final List<IndexNode> unusualMembers() {
        return _unusual;
    }

    final Map<String, IndexNode> members() {
        return _members;
    }

    final @Nullable IndexNode child(Step step) {
        return _others.get(step);
    }

    final boolean standsForOthers() {
        return _step == Step.OTHER_KEYS || _step == Step.ANY_KEYS;
    }

    /** Its keys after the root's path, joined by dots. Null if there is neither. */
    final @Nullable String pathBelow(@Nullable String root) {
        String above = _parent == null ? root : _parent.pathBelow(root);
        return _parent != null && _step == Step.KEY ? JsonTokens.below(above, _key) : above;
    }

    /** The nodes from below the root to this one. */
    final List<IndexNode> chain() {
        List<IndexNode> chain = new ArrayList<>();
        for (IndexNode node = this; node._parent != null; node = node._parent) {
            chain.add(node);
        }
        return Lists.reverse(chain);
    }
}
