package io.pinotconform.query;

import com.google.common.collect.Iterables;
import io.pinotconform.engine.internal.path.PathType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A subquery or a CTE in a FROM clause. A path reaches through it by hidden columns that carry the stored ones, so that
 * the planner can still take a filter down to their indexes.
 */
final class DerivedRelation extends Relation {
    private final Outputs _outputs;
    /** The names that the alias gives to the columns, if any. */
    private final List<String> _renames;

    private final Map<String, String> _hidden = new HashMap<>();

    DerivedRelation(Rewriting rewriting, String alias, Outputs outputs, List<String> renames) {
        super(rewriting, List.of(alias), renames.isEmpty() ? outputs.names() : renames);
        _outputs = outputs;
        _renames = renames;
    }

    @Override
    @Nullable
    Name find(String written) {
        if (_renames.isEmpty()) {
            Outputs.Output output = _outputs.find(written);
            return output == null ? null : outer(output, written, true);
        }
        int position = Iterables.indexOf(_renames, written::equalsIgnoreCase);
        List<String> inner = _outputs.names();
        Outputs.Output output =
                position < 0 || inner == null || position >= inner.size() ? null : _outputs.find(inner.get(position));
        return output == null
                ? super.find(written)
                : outer(new Outputs.Output(output._name, null, null), _renames.get(position), true);
    }

    @Override
    @Nullable
    Name path(String written) {
        Outputs.Output output = hasPaths() ? _outputs.path(written) : null;
        return output == null ? null : outer(output, written, false);
    }

    private Name outer(Outputs.Output output, String label, boolean isSelected) {
        Name inner = output._name;
        BoundPath path = inner._path;
        BiConsumer<String, SqlNode> adder = output._adder;
        String identity = identityOf(isSelected ? label.toLowerCase(Locale.ROOT) : "path." + label);
        if (path != null && adder != null) {
            String table = Objects.requireNonNull(inner._relation).identityOf("");
            return own(
                    Name.of(
                            identity,
                            path.through(column ->
                                    hidden(table + SqlPrinter.print(column), name -> adder.accept(name, column)))),
                    label);
        }
        Consumer<String> jsonAdder = output._jsonAdder;
        Supplier<SqlNode> json = jsonAdder == null ? null : () -> hidden(identity, jsonAdder);
        Name name = new Name(
                identity,
                isSelected || json == null ? column(label) : Sql.call(PathType.STRING.function(), json.get()));
        name._json = json;
        name._type = inner._type;
        name._isFromPath = inner._isFromPath && !inner.isTimeColumn();
        name._spec = inner._spec;
        name._table = inner._table;
        return own(name, label);
    }

    private SqlNode hidden(String key, Consumer<String> adder) {
        return column(_hidden.computeIfAbsent(key, unused -> {
            String name = rewriting().newName();
            adder.accept(name);
            return name;
        }));
    }

    @Override
    boolean hasPaths() {
        return _renames.isEmpty() && _outputs.hasPaths();
    }

    @Override
    boolean hasHiddenColumns() {
        return _outputs.hasHiddenColumns();
    }

    @Override
    boolean isScan() {
        return _outputs.isScan();
    }
}
