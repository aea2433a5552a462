package io.pinotconform.query;

import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** A table with our block. */
final class TableRelation extends Relation {
    private final PathTable _table;
    private final String _name;
    /** The table's name as the single-stage engine takes it off a column's. */
    private final String _rawName;

    private final Predicate<String> _isAlias;
    private final ColumnCarrier _carrier;

    /** The test says whether a name is that of a result column, which would hide a stored one. */
    TableRelation(
            Rewriting rewriting,
            List<String> qualifier,
            String name,
            PathTable table,
            Predicate<String> isAlias,
            ColumnCarrier carrier) {
        super(rewriting, qualifier, PathTable.columnsOf(table.layout().schema()));
        _carrier = carrier;
        _table = table;
        _name = name;
        _rawName = rawNameOf(name);
        _isAlias = isAlias;
    }

    /** Without its database and its type. */
    static String rawNameOf(String name) {
        return TableNameBuilder.extractRawTableName(name.substring(name.lastIndexOf('.') + 1));
    }

    @Override
    @Nullable
    Name find(String written) {
        String column = _table.columnNamed(written, rewriting().tables()::isStored);
        if (column == null) {
            return null;
        }
        String label = written.equalsIgnoreCase(column) ? column : written;
        String path = _table.pathOfColumn(column);
        if (path != null) {
            return own(bind(path), label);
        }
        Name name = own(plain(column), label);
        name._table = _table;
        name._spec = _table.layout().schema().getFieldSpecFor(column);
        name._type = name._spec == null ? null : name._spec.getDataType();
        return name;
    }

    @Override
    Name path(String written) {
        String path = _table.pathNamed(written);
        if (!WholeRecord.isName(path)) {
            rewriting().addPath(_name, path);
        }
        return own(bind(path), written);
    }

    private Name bind(String path) {
        _table.checkReach(path);
        return Name.of(
                identityOf("path." + path),
                new BoundPath(_table, path, new StoredValues(this::column, this::argument, this::computed)));
    }

    /** The default of the extras is no value anyway, and a MAP cannot be passed on. */
    private SqlNode argument(String name) {
        FieldSpec spec = _table.layout().schema().getFieldSpecFor(name);
        return !rewriting().isMultiStage() || _table.extras().contains(name) || spec.getDataType() == DataType.MAP
                ? column(name)
                : _carrier.column(name);
    }

    private SqlNode computed(String sql) {
        return _carrier.carry(sql, Sql.expression(sql, this::column));
    }

    /** What stands for it in the multi-stage engine's FROM clause. */
    SqlNode item() {
        return _carrier.item();
    }

    @Override
    boolean hasPaths() {
        return true;
    }

    @Override
    boolean isScan() {
        return true;
    }

    @Override
    SqlNode column(String name) {
        if (rewriting().isMultiStage()) {
            if (name.startsWith("$")) {
                _carrier.keepVirtual(name);
            }
            return super.column(name);
        }
        boolean isHidden = _isAlias.test(name) || name.regionMatches(true, 0, _rawName + ".", 0, _rawName.length() + 1);
        return isHidden ? Sql.name(_rawName, name) : Sql.name(name);
    }
}
