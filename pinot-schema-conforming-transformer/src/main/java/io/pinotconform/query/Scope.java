package io.pinotconform.query;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlBaseContextVariable;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** The relations that the names in one SELECT can mean, and the CTEs that its FROM clause can. */
final class Scope {
    /** The words for the time that need no brackets. */
    private static final Set<String> WORDS =
            Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");

    private final @Nullable Scope _outer;
    private final List<Relation> _relations = new ArrayList<>();
    private final Map<String, Function<String, Relation>> _ctes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<List<String>, Name> _resolved = new HashMap<>();
    private final Map<String, Supplier<Name>> _joined = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Scope(@Nullable Scope outer) {
        _outer = outer;
    }

    void add(Relation relation) {
        _relations.add(relation);
        _resolved.clear();
    }

    List<Relation> relations() {
        return List.copyOf(_relations);
    }

    /** The key of a USING join, which needs no table's name. */
    void addJoined(String key, Supplier<Name> name) {
        _joined.put(key, name);
        _resolved.clear();
    }

    /** The function gives the CTE under an alias. */
    void addCte(String name, Function<String, Relation> relation) {
        _ctes.put(name, relation);
    }

    @Nullable
    Function<String, Relation> cte(String name) {
        return _ctes.containsKey(name) || _outer == null ? _ctes.get(name) : _outer.cte(name);
    }

    boolean isScan() {
        return _relations.size() == 1 && _relations.get(0).isScan();
    }

    boolean owns(Name name) {
        return _relations.contains(name._relation);
    }

    /** The relations that {@code *} or {@code t.*} selects from. */
    List<Relation> starred(SqlNode star) {
        List<String> parts = ((SqlIdentifier) star).names;
        return _relations.stream()
                .filter(relation -> parts.size() == 1 || relation.qualifierIn(parts) > 0)
                .collect(Collectors.toList());
    }

    /** Whether a relation here has a column of this name. */
    boolean hasColumn(String name) {
        return _relations.stream()
                .map(Relation::columns)
                .filter(Objects::nonNull)
                .anyMatch(columns -> columns.contains(name));
    }

    Name resolve(SqlIdentifier identifier) {
        Name name = _resolved.get(identifier.names);
        if (name == null) {
            String written = String.join(".", identifier.names);
            boolean isWord = WORDS.contains(written.toLowerCase(Locale.ROOT)) && !identifier.isComponentQuoted(0);
            name = isWord ? null : qualified(identifier.names);
            name = name != null || isWord ? name : unqualified(written);
            name = name != null
                    ? name
                    : new Name(
                            written,
                            isWord
                                    ? Sql.call(
                                            new SqlBaseContextVariable(
                                                    written, ReturnTypes.TIMESTAMP, SqlFunctionCategory.TIMEDATE) {})
                                    : identifier);
            _resolved.put(identifier.names, name);
        }
        return name;
    }

    /** Only a name of several parts is qualified, so {@code "app.status"} in a table {@code app} is a path. */
    private @Nullable Name qualified(List<String> parts) {
        for (Relation relation : _relations) {
            int length = relation.qualifierIn(parts);
            if (length > 0) {
                String rest = String.join(".", parts.subList(length, parts.size()));
                Name name = relation.find(rest);
                name = name == null ? relation.path(rest) : name;
                return name == null ? relation.plain(rest) : name;
            }
        }
        return _outer == null ? null : _outer.qualified(parts);
    }

    private @Nullable Name unqualified(String written) {
        if (_joined.containsKey(written)) {
            return _joined.get(written).get();
        }
        List<Name> columns = columnsNamed(written);
        if (!columns.isEmpty()) {
            // Pinot refuses a name of several, unless USING has joined them.
            return columns.size() == 1 ? columns.get(0) : null;
        }
        boolean hasPaths = _relations.stream().anyMatch(Relation::hasPaths);
        if (_relations.stream().anyMatch(relation -> relation.columns() == null && !relation.hasPaths())) {
            return null;
        }
        for (Scope outer = _outer; hasPaths && outer != null; outer = outer._outer) {
            for (Name column : outer.columnsNamed(written)) {
                if (!column._isFromPath || column._spec != null) {
                    throw ambiguous(
                            written,
                            List.of(
                                    Objects.requireNonNull(column._relation),
                                    _relations.stream()
                                            .filter(Relation::hasPaths)
                                            .findFirst()
                                            .orElseThrow()));
                }
            }
        }
        return hasPaths ? onlyPath(_relations, written) : _outer == null ? null : _outer.unqualified(written);
    }

    private List<Name> columnsNamed(String written) {
        return _relations.stream()
                .map(relation -> relation.find(written))
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
    }

    /** The path in the one of these relations that has paths. Null if none has. */
    static @Nullable Name onlyPath(List<Relation> relations, String written) {
        List<Relation> open = relations.stream().filter(Relation::hasPaths).collect(Collectors.toList());
        if (open.size() > 1) {
            throw ambiguous(written, open);
        }
        return open.isEmpty() ? null : open.get(0).path(written);
    }

    private static SqlCompilationException ambiguous(String written, List<Relation> relations) {
        return new SqlCompilationException("'" + written + "' could belong to "
                + relations.stream().map(Relation::alias).collect(Collectors.joining(" or "))
                + ". Put the table's name or alias before it, as in "
                + SqlPrinter.print(Sql.name(relations.get(0).alias(), written)) + ".");
    }
}
