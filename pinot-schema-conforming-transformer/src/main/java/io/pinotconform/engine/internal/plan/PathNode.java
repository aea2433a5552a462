package io.pinotconform.engine.internal.plan;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.engine.internal.column.Column;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node of the schema tree, which holds every path that the table names. Frozen once the plan is compiled. */
public final class PathNode {
    private final Map<String, PathNode> _children = new LinkedHashMap<>();
    private final int _depth;
    private @Nullable Column _column;
    private @Nullable String _sourceField;
    private boolean _skipsStorage;
    private boolean _preserved;
    private boolean _preservedWithIndex;

    PathNode() {
        this(0);
    }

    private PathNode(int depth) {
        _depth = depth;
    }

    /** The node of a path below this one, made if need be. */
    PathNode add(String path) {
        PathNode node = this;
        for (String key : KeyPattern.split(path)) {
            int depth = node._depth + 1;
            node = node._children.computeIfAbsent(key, unused -> new PathNode(depth));
        }
        return node;
    }

    /** The number of dot-separated parts in its path. */
    public int depth() {
        return _depth;
    }

    Map<String, PathNode> children() {
        return _children;
    }

    @Nullable
    Column column() {
        return _column;
    }

    void setColumn(Column column) {
        _column = column;
    }

    /** The name under which Pinot's transform functions read this path, if they do and no column has that name. */
    public @Nullable String sourceField() {
        return _sourceField;
    }

    void setSourceField(String name) {
        _sourceField = name;
    }

    boolean skipsStorage() {
        return _skipsStorage;
    }

    void skipStorage() {
        _skipsStorage = true;
    }

    public boolean isPreserved() {
        return _preserved;
    }

    public boolean isKeptFromTextIndex() {
        return _preserved && !_preservedWithIndex;
    }

    void preserve(boolean withIndex) {
        _preserved = true;
        _preservedWithIndex |= withIndex;
    }

    boolean needsMembers() {
        return !_children.isEmpty() || (_column != null && _column.isMap());
    }
}
