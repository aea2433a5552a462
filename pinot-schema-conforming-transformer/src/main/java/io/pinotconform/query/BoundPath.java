package io.pinotconform.query;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.config.internal.DateFormats;
import io.pinotconform.config.internal.NumberNotation;
import io.pinotconform.config.internal.RecordPolicies;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathPredicate;
import io.pinotconform.engine.internal.path.PathType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** A path of one table in one query, and the calls that read it. */
final class BoundPath {
    private static final Set<DataType> COUNTS = Set.of(DataType.INT, DataType.LONG, DataType.TIMESTAMP);

    private final PathTable _table;
    private final String _path;
    private final StoredValues _columns;
    private final List<Column> _holders;
    private final @Nullable FieldSpec _spec;
    private final @Nullable Column _around;
    /** Whether only restoring can put the value together, as for an object whose members have columns. */
    private final boolean _needsRestoring;

    BoundPath(PathTable table, String path, StoredValues columns) {
        _table = table;
        _path = path;
        _columns = columns;
        _holders = table.holdersOf(path);
        Column own = _holders.stream()
                .filter(column -> table.pathOf(column).equals(path))
                .findAny()
                .orElse(null);
        _around = _holders.stream()
                .filter(column -> column.isJson() && path.startsWith(table.pathOf(column) + "."))
                .findAny()
                .orElse(null);
        _spec = own == null ? null : table.layout().schema().getFieldSpecFor(own.name());
        _needsRestoring = _holders.size()
                > (own == null || own.isPreservedText() || own.isMap() ? 0 : 1) + (_around == null ? 0 : 1);
        if (_holders.isEmpty() && table.extras().isEmpty() && !WholeRecord.isName(path)) {
            throw new SqlCompilationException("Unknown column '" + path + "'. The table keeps no extras.");
        }
    }

    /** The same path in an outer query, which reaches each expression of this one by the given way. */
    BoundPath through(UnaryOperator<SqlNode> way) {
        return new BoundPath(_table, _path, _columns.through(way));
    }

    PathTable table() {
        return _table;
    }

    /** Null unless it is {@code "$record"}. */
    @Nullable
    WholeRecord wholeRecord() {
        return _path.equals(WholeRecord.RECORD) ? new WholeRecord(_table, _columns) : null;
    }

    boolean isListOfPaths() {
        return _path.equals(WholeRecord.PATHS);
    }

    /** The path's own column, or null. */
    @Nullable
    FieldSpec spec() {
        return _spec;
    }

    /** Whether its column can answer for the rows that {@link #fits} finds. */
    boolean hasUsableColumn() {
        return _spec != null && !_needsRestoring;
    }

    /** Its column's stored values. */
    SqlNode raw() {
        return _columns.raw(Objects.requireNonNull(_spec).getName());
    }

    /** Its value in its column's type. */
    SqlNode column() {
        return Sql.call(Functions.COLUMN, arguments(asItIs(), true));
    }

    /** Its JSON, to be read as the type. With no type, it is what the column takes the value for. */
    SqlNode json(@Nullable PathType wanted) {
        return WholeRecord.isName(_path)
                ? new WholeRecord(_table, _columns).json(_path)
                : Sql.call(Functions.PATH, arguments(readFor(wanted), hasUsableColumn()));
    }

    /** The same as {@code restore} has it, to which a column's default without a null flag is always no value. */
    SqlNode restoredJson(PathType wanted) {
        ObjectNode binding = JsonUtils.newObjectNode();
        if (_spec != null && !_table.storesNulls(_spec.getName())) {
            binding.put(PathBinding.DEFAULT_IS_NULL, true);
        }
        return Sql.call(Functions.PATH, arguments(readFor(wanted), hasUsableColumn(), binding));
    }

    SqlNode fits(@Nullable PathType wanted) {
        return Sql.call(Functions.FITS, arguments(readFor(wanted), hasUsableColumn()));
    }

    /** The rows whose value may be NULL in {@link #column}. */
    SqlNode mayNotFit() {
        return Sql.equal(Sql.call(Functions.FITS, arguments(asItIs(), true)), PathPredicate.FALSE);
    }

    private PathBinding.Read asItIs() {
        DataType stored = Objects.requireNonNull(_spec).getDataType().getStoredType();
        return stored.isNumeric() ? PathBinding.Read.COLUMN : PathBinding.Read.ORIGINAL;
    }

    private PathBinding.Read readFor(@Nullable PathType wanted) {
        if (_spec == null
                || !_spec.getDataType().getStoredType().isNumeric()
                || wanted == PathType.TEXT
                || wanted == PathType.STRING) {
            return PathBinding.Read.ORIGINAL;
        }
        DataType type = _spec.getDataType();
        if (COUNTS.contains(type) && (wanted == PathType.TIME || (wanted == null && type == DataType.TIMESTAMP))) {
            return PathBinding.Read.TIME;
        }
        // A float or a double may be rounded, and true is no number.
        boolean mayDiffer = type == DataType.FLOAT
                || (type == DataType.DOUBLE && wanted != PathType.DOUBLE)
                || (type == DataType.BOOLEAN && wanted == null);
        boolean hasNotation =
                _table.layout().config().policies().numberFormats().containsKey(_spec.getName());
        return mayDiffer && !hasNotation && wanted != PathType.COUNT
                ? PathBinding.Read.ORIGINAL
                : PathBinding.Read.COLUMN;
    }

    private List<SqlNode> arguments(PathBinding.Read read, boolean withColumn) {
        return arguments(read, withColumn, JsonUtils.newObjectNode());
    }

    private List<SqlNode> arguments(PathBinding.Read read, boolean withColumn, ObjectNode binding) {
        binding.put(PathBinding.PATH, _path);
        List<SqlNode> arguments = new ArrayList<>();
        if (withColumn && _spec != null) {
            describe(_spec, read, binding);
            arguments.add(_columns.argument(_spec.getName()));
        }
        if (_needsRestoring) {
            arguments.add(_columns.computed(_table.restoring(_holders)));
        } else {
            _table.extras().forEach(extras -> arguments.add(_columns.argument(extras)));
            if (_around != null) {
                binding.put(
                        PathBinding.INSIDE,
                        _path.substring(_table.pathOf(_around).length() + 1));
                arguments.add(_columns.argument(_around.name()));
            }
        }
        _table.layout()
                .config()
                .policies()
                .nullMarkersOf(_spec == null ? null : _spec.getName())
                .forEach(marker -> binding.withArray(PathBinding.NULL_MARKERS).add(marker));
        arguments.add(0, Sql.json(binding));
        return arguments;
    }

    private void describe(FieldSpec column, PathBinding.Read read, ObjectNode binding) {
        DataType type = column.getDataType();
        binding.put(PathBinding.COLUMN, type + (column.isSingleValueField() ? "" : "[]"));
        if (read != PathBinding.Read.ORIGINAL) {
            binding.put(PathBinding.READ, read.name());
        }
        long unit = _table.layout().timeUnitNanos(column);
        if (read != PathBinding.Read.ORIGINAL && unit != 0 && unit != PathBinding.NANOS_PER_MILLI) {
            binding.put(PathBinding.UNIT, unit);
        }
        RecordPolicies policies = _table.layout().config().policies();
        DateFormats dates = policies.dateFormats().get(column.getName());
        if (dates != null && read != PathBinding.Read.ORIGINAL) {
            binding.set(PathBinding.DATES, dates.toJson());
        }
        NumberNotation numbers = policies.numberFormats().get(column.getName());
        if (numbers != null && read != PathBinding.Read.ORIGINAL) {
            binding.putArray(PathBinding.NUMBERS).add(numbers.decimal()).add(numbers.thousands());
        }
        if (!_table.storesNulls(column.getName())) {
            Object filler = column.getDefaultNullValue();
            binding.put(PathBinding.DEFAULT, FieldSpec.getStringValue(filler));
            // A metric's 0, a boolean's false and a default that the user chose are as likely real.
            if (type != DataType.BOOLEAN
                    && Objects.deepEquals(
                            filler, FieldSpec.getDefaultNullValue(FieldSpec.FieldType.DIMENSION, type, null))) {
                binding.put(PathBinding.DEFAULT_IS_NULL, true);
            }
        }
    }
}
