package io.pinotconform.query;

import io.pinotconform.engine.internal.path.PathType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** The result columns of one SELECT. */
final class SelectOutputs implements Outputs {
    private final SqlSelect _select;
    private final Scope _scope;
    private final boolean _isGrouped;
    private final boolean _isScan;
    /** In order: an entry of a label and its {@link Name}, or a {@link Relation} whose {@code *} is selected. */
    private final List<Object> _items = new ArrayList<>();

    private boolean _hasHidden;

    SelectOutputs(SqlSelect select, Scope scope, boolean isGrouped, boolean isScan) {
        _select = select;
        _scope = scope;
        _isGrouped = isGrouped;
        _isScan = isScan;
    }

    void add(String label, Name name) {
        _items.add(Map.entry(label, name));
    }

    void addStar(SqlNode star) {
        _items.addAll(_scope.starred(star));
    }

    private Stream<Relation> stars() {
        return _items.stream().filter(Relation.class::isInstance).map(Relation.class::cast);
    }

    @Override
    public @Nullable Output find(String name) {
        for (Object item : _items) {
            if (item instanceof Map.Entry && name.equalsIgnoreCase((String) ((Map.Entry<?, ?>) item).getKey())) {
                return output((Name) ((Map.Entry<?, ?>) item).getValue(), !_isGrouped && !_select.isDistinct());
            }
        }
        return stars().map(relation -> relation.find(name))
                .filter(Objects::nonNull)
                .findFirst()
                .map(found -> output(found, true))
                .orElse(null);
    }

    @Override
    public @Nullable Output path(String name) {
        Name path = Scope.onlyPath(stars().collect(Collectors.toList()), name);
        return path == null ? null : output(path, true);
    }

    private Output output(Name name, boolean mayAdd) {
        BoundPath path = name._path;
        Supplier<SqlNode> json = path == null
                ? name._json
                : () -> path.json(name._type == DataType.TIMESTAMP ? PathType.TIME : PathType.TEXT);
        return new Output(
                name,
                mayAdd ? this::addHidden : null,
                mayAdd && json != null ? hidden -> addHidden(hidden, json.get()) : null);
    }

    private void addHidden(String name, SqlNode value) {
        _select.getSelectList().add(Sql.as(value, name));
        _hasHidden = true;
    }

    /** Once all is rewritten: spells out each {@code *} that would select a hidden column. */
    void expandStars() {
        List<SqlNode> items = new ArrayList<>();
        for (SqlNode item : _select.getSelectList()) {
            List<Relation> relations = Sql.isStar(item) ? _scope.starred(item) : List.of();
            if (relations.stream().noneMatch(Relation::hasHiddenColumns)) {
                items.add(item);
                continue;
            }
            for (Relation relation : relations) {
                List<String> columns = relation.columns();
                if (!relation.hasHiddenColumns()) {
                    items.add(Sql.name(relation.alias()).plusStar());
                } else if (columns == null) {
                    throw new SqlCompilationException("A path cannot reach through " + relation.alias()
                            + " while its * is selected. Name its columns.");
                } else {
                    columns.forEach(column -> items.add(relation.column(column)));
                }
            }
        }
        _select.setSelectList(new SqlNodeList(items, Sql.POS));
    }

    @Override
    public boolean hasPaths() {
        return stars().anyMatch(Relation::hasPaths);
    }

    @Override
    public @Nullable List<String> names() {
        List<String> names = new ArrayList<>();
        for (Object item : _items) {
            List<String> more = item instanceof Relation
                    ? ((Relation) item).columns()
                    : List.of((String) ((Map.Entry<?, ?>) item).getKey());
            if (more == null) {
                return null;
            }
            names.addAll(more);
        }
        // The planner would number the repeats.
        return new HashSet<>(names).size() == names.size() ? names : null;
    }

    @Override
    public boolean isScan() {
        return _isScan;
    }

    @Override
    public boolean hasHiddenColumns() {
        return _hasHidden;
    }
}
