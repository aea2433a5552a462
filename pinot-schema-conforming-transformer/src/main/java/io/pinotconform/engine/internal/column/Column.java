package io.pinotconform.engine.internal.column;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.NumberNotation;
import io.pinotconform.config.internal.StorageOptions;
import io.pinotconform.config.internal.TableConfigs;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Set;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** What was decided at start-up for one column. Immutable. */
public final class Column {
    /** The index of a column that has no path. */
    public static final int NO_INDEX = -1;

    /** The most that a consuming segment takes in one multi-value cell. */
    public static final int MAX_VALUES = 1000;

    private final int _index;
    private final String _name;
    private final DataType _type;
    private final DataType _valueType;
    private final boolean _multiValue;
    private final int _maxLength;
    private final boolean _clp;
    private final boolean _takesBytes;
    private final boolean _lossy;
    private final boolean _derived;
    private final boolean _source;
    private final boolean _preserved;
    private final boolean _takesObjects;
    private final boolean _doubleIngested;
    private final int _onlyDepth;
    private final @Nullable Set<String> _nullMarkers;
    private final @Nullable TimeText _timeText;
    private final @Nullable NumberNotation _notation;
    private final @Nullable TimeRange _timeRange;
    private final @Nullable JsonIndexConfig _jsonIndex;
    private final @Nullable Object _valueForNull;

    public Column(int index, FieldSpec spec, Layout layout, boolean source) {
        _index = index;
        _name = spec.getName();
        _type = spec.getDataType();
        FieldSpec valueSpec =
                isMap() ? ((ComplexFieldSpec) spec).getChildFieldSpec(ComplexFieldSpec.VALUE_FIELD) : spec;
        _valueType = valueSpec.getDataType();
        _multiValue = !spec.isSingleValueField();
        _maxLength = layout.storedLength(spec);
        _clp = layout.hasClpIndex(spec);
        _takesBytes =
                (_valueType == DataType.BYTES || _valueType == DataType.STRING) && !(spec instanceof DateTimeFieldSpec);
        _lossy = layout.config().lossyColumns().contains(_name);
        _derived = layout.isDerived(_name);
        _source = source;
        String path = layout.columnPaths().getOrDefault(_name, _name);
        StorageOptions storage = layout.config().storage();
        _preserved = storage.isPreserved(path);
        _takesObjects = isJson() || isMap() || isPreservedText();
        _doubleIngested = storage.fieldsToDoubleIngest().contains(path);
        _onlyDepth = storage.useAnonymousDotInFieldNames()
                ? 0
                : KeyPattern.split(path).size();
        Set<String> markers = layout.config().policies().nullMarkers();
        _nullMarkers = markers.isEmpty() || _type == DataType.STRING || isJson() ? null : markers;
        _timeText = TimeText.of(spec, layout);
        _notation = layout.config().policies().numberFormats().get(_name);
        _timeRange = TimeRange.of(spec, layout);
        _jsonIndex = layout.jsonIndex(spec);
        _valueForNull = TableConfigs.storesNulls(layout.tableConfig(), layout.schema(), spec)
                ? null
                : spec.getDefaultNullValue();
    }

    /** Its position among the columns that have a path. */
    public int index() {
        return _index;
    }

    public String name() {
        return _name;
    }

    /** The type of each value: a MAP column's values, or else the column's own. */
    public DataType valueType() {
        return _valueType;
    }

    public boolean isJson() {
        return _type == DataType.JSON;
    }

    public boolean isMap() {
        return _type == DataType.MAP;
    }

    /** Whether it is a STRING column that holds an object or an array as its JSON, and gives it back as that. */
    public boolean isPreservedText() {
        return _preserved && _type == DataType.STRING && !_multiValue;
    }

    /** Whether the members of its object stay in it, even those that are suffixed or unindexed. */
    public boolean keepsMembers() {
        return _preserved && !isMap();
    }

    public boolean takesObjects() {
        return _takesObjects;
    }

    /** Whether a member this many keys from the root can fill the column. A dotted key counts as one. */
    public boolean takesDepth(int depth) {
        return _onlyDepth == 0 || _onlyDepth == depth;
    }

    public boolean isDoubleIngested() {
        return _doubleIngested;
    }

    /** Null where no word means missing. */
    public @Nullable Set<String> nullMarkers() {
        return _nullMarkers;
    }

    /** Set for a TIMESTAMP or an epoch time column. */
    public @Nullable TimeText timeText() {
        return _timeText;
    }

    /** Its entry in {@code numberFormats}. */
    @Nullable
    NumberNotation notation() {
        return _notation;
    }

    public boolean isMultiValue() {
        return _multiValue;
    }

    public int maxLength() {
        return _maxLength;
    }

    /** Whether a CLP forward index stores the column. */
    boolean isClp() {
        return _clp;
    }

    /** Whether a decoded row's bytes can fill it. As a number, a boolean or a time, their hex would mislead. */
    boolean takesBytes() {
        return _takesBytes;
    }

    public boolean isLossy() {
        return _lossy;
    }

    public boolean isDerived() {
        return _derived;
    }

    /** Whether a transform function or filter reads the column. */
    public boolean isSource() {
        return _source;
    }

    /** Set for the table's time column only. */
    public @Nullable TimeRange timeRange() {
        return _timeRange;
    }

    public @Nullable JsonIndexConfig jsonIndex() {
        return _jsonIndex;
    }

    /** Whether the column has no null flags and stores this value for a null, so that it cannot give the value back. */
    public boolean takesForNull(@Nullable Object value) {
        if (_valueForNull == null) {
            return false;
        }
        if (value instanceof Object[]) {
            return ((Object[]) value).length == 1 && takesForNull(((Object[]) value)[0]);
        }
        if (_valueForNull instanceof BigDecimal && value instanceof BigDecimal) {
            return ((BigDecimal) value).compareTo((BigDecimal) _valueForNull) == 0;
        }
        Object stored = value instanceof Boolean ? (Object) ((Boolean) value ? 1 : 0) : value;
        return Objects.deepEquals(stored, _valueForNull);
    }
}
