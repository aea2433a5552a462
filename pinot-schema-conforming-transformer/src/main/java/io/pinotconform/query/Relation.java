package io.pinotconform.query;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** One item of a FROM clause. This one has columns that are Pinot's to judge. */
class Relation {
    private final Rewriting _rewriting;
    private final String _identity;
    private final @Nullable List<String> _columns;
    /** The parts that may stand before a column's name: an alias, or a table's name and perhaps its database. */
    private final List<String> _qualifier;

    /** The columns are null if they are not known. */
    Relation(Rewriting rewriting, List<String> qualifier, @Nullable List<String> columns) {
        _rewriting = rewriting;
        _identity = rewriting.newName();
        _qualifier = qualifier;
        _columns = columns;
    }

    final Rewriting rewriting() {
        return _rewriting;
    }

    final String alias() {
        return _qualifier.get(_qualifier.size() - 1);
    }

    /** How many of a name's parts say that it belongs here. */
    int qualifierIn(List<String> parts) {
        for (int length = Math.min(_qualifier.size(), parts.size() - 1); length > 0; length--) {
            String own = String.join(".", _qualifier.subList(_qualifier.size() - length, _qualifier.size()));
            if (Stream.of(own, TableNameBuilder.extractRawTableName(own))
                    .anyMatch(String.join(".", parts.subList(0, length))::equalsIgnoreCase)) {
                return length;
            }
        }
        return 0;
    }

    /** Null unless it is known to have a column of this name. */
    @Nullable
    Name find(String written) {
        return _columns == null
                ? null
                : _columns.stream()
                        .filter(written::equalsIgnoreCase)
                        .findFirst()
                        .map(this::plain)
                        .orElse(null);
    }

    /** What a name of no column means. Null unless it has paths. */
    @Nullable
    Name path(String written) {
        return null;
    }

    boolean hasPaths() {
        return false;
    }

    /** What {@code *} selects, or null if that is not known. */
    @Nullable
    List<String> columns() {
        return _columns;
    }

    /** Whether the rewriter has added columns that {@code *} must not select. */
    boolean hasHiddenColumns() {
        return false;
    }

    /** Whether its rows are those of one table's segments, so that Pinot aggregates them where it reads them. */
    boolean isScan() {
        return false;
    }

    SqlNode column(String name) {
        return Sql.name(alias(), name);
    }

    final Name plain(String column) {
        return own(new Name(identityOf(column), column(column)), column);
    }

    final Name own(Name name, String label) {
        name._relation = this;
        name._label = label;
        return name;
    }

    final String identityOf(String name) {
        return _identity + "." + name;
    }
}
