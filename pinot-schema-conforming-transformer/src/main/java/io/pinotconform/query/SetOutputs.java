package io.pinotconform.query;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The result columns of a UNION, INTERSECT or EXCEPT. Its tables may differ, so a path reaches through it as JSON. */
final class SetOutputs implements Outputs {
    private final Outputs _left;
    private final Outputs _right;
    private final boolean _isUnionAll;

    SetOutputs(Outputs left, Outputs right, boolean isUnionAll) {
        _left = left;
        _right = right;
        _isUnionAll = isUnionAll;
    }

    @Override
    public @Nullable Output find(String name) {
        List<String> left = _left.names();
        List<String> right = _right.names();
        int position = left == null ? -1 : Iterables.indexOf(left, name::equalsIgnoreCase);
        return both(
                _left.find(name),
                _right.find(position < 0 || right == null || position >= right.size() ? name : right.get(position)),
                _isUnionAll);
    }

    @Override
    public @Nullable Output path(String name) {
        // The stored columns are selected, so their paths tell no more rows apart.
        return both(_left.path(name), _right.path(name), true);
    }

    private static @Nullable Output both(@Nullable Output left, @Nullable Output right, boolean mayAdd) {
        if (left == null || right == null) {
            return left == null ? null : new Output(new Name("", null), null, null);
        }
        Name name = new Name("", null);
        name._isFromPath = left._name._isFromPath || right._name._isFromPath;
        name._type = left._name._type == right._name._type ? left._name._type : null;
        if (left._name.isTimeColumn()
                && right._name.isTimeColumn()
                && Objects.equals(left._name._spec, right._name._spec)) {
            name._spec = left._name._spec;
            name._table = left._name._table;
        }
        return new Output(
                name,
                null,
                mayAdd && left._jsonAdder != null && right._jsonAdder != null
                        ? left._jsonAdder.andThen(right._jsonAdder)
                        : null);
    }

    @Override
    public boolean hasPaths() {
        return _left.hasPaths() && _right.hasPaths();
    }

    @Override
    public @Nullable List<String> names() {
        return _left.names();
    }

    @Override
    public boolean isScan() {
        return false;
    }

    @Override
    public boolean hasHiddenColumns() {
        return _left.hasHiddenColumns();
    }
}
