package io.pinotconform.query;

import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** What a name, a group's key or a subquery stands for in an expression. */
final class Name {
    /** Is equal for two spellings of one name. */
    final String _identity;
    /** Its value in SQL, unless it is a path. */
    private final @Nullable SqlNode _value;

    @Nullable
    BoundPath _path;
    /** What the result column is called. */
    @Nullable
    String _label;

    @Nullable
    Relation _relation;
    /** Null if it is not known, or varies from row to row. */
    @Nullable
    DataType _type;
    /** Whether its value comes from a path, and so is compared as the other side asks. */
    boolean _isFromPath;
    /** Gives its JSON, where that says more than its value. */
    @Nullable
    Supplier<SqlNode> _json;
    /** Set for a column of a table with our block, with that table. */
    @Nullable
    FieldSpec _spec;

    @Nullable
    PathTable _table;

    Name(String identity, @Nullable SqlNode value) {
        _identity = identity;
        _value = value;
    }

    static Name of(String identity, BoundPath path) {
        Name name = new Name(identity, null);
        name._path = path;
        name._isFromPath = true;
        name._table = path.table();
        name._spec = path.spec();
        name._type = name._spec == null ? null : name._spec.getDataType();
        return name;
    }

    /** The stored column, or the value. Null for a path that has no column. */
    @Nullable
    SqlNode raw() {
        return _path == null ? _value : _spec == null ? null : _path.raw();
    }

    SqlNode value() {
        return Objects.requireNonNull(raw());
    }

    /** Whether it is selected and grouped as its column, and not as text. */
    boolean keepsItsType() {
        return _type != null && (_type != DataType.STRING || isMultiValue());
    }

    boolean isMultiValue() {
        return _spec != null && !_spec.isSingleValueField();
    }

    boolean isTimeColumn() {
        return _table != null && _spec != null && _table.isTimeColumn(_spec.getName());
    }

    /** The nanoseconds that 1 stands for in a column of times, and otherwise 0. */
    long unitNanos() {
        return _table == null || _spec == null ? 0 : _table.layout().timeUnitNanos(_spec);
    }
}
