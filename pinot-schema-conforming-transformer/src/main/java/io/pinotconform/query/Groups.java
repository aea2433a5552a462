package io.pinotconform.query;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** The keys of a GROUP BY, and what each stands for once the rows are grouped. */
final class Groups {
    private final List<SqlNode> _keys = new ArrayList<>();
    private final Map<String, Name> _byIdentity = new HashMap<>();
    private final boolean _isScan;
    private final SqlNode _selected;
    private boolean _goesByElement;

    /** {@code isScan} says that Pinot groups the rows where it reads them. Only there can it go by element. */
    Groups(List<SqlNode> written, ValueRewriter rows, boolean isScan, SqlNode selected) {
        _isScan = rows.rewriting().isMultiStage() ? isScan : !rows.rewriting().fillsGaps();
        _selected = selected;
        List<Elements> elements = new ArrayList<>();
        List<SqlNode> values = new ArrayList<>();
        for (SqlNode key : written) {
            Elements own = new Elements(rows.rewriting(), _isScan);
            Name name = rows.nameOf(key);
            boolean isMultiValue = name != null && name.isMultiValue();
            // The multi-stage planner must see the type of one element.
            boolean isAsItIs = name != null
                    && name.keepsItsType()
                    && !(isMultiValue && name._isFromPath && rows.rewriting().isMultiStage());
            PathType type = name == null || name._type == null ? null : Signatures.viewOf(name._type);
            values.add(
                    isAsItIs ? rows.selected(key, false) : rows.byElement(own).value(key, type));
            elements.add(own);
            _goesByElement |= _isScan
                    && (!own.isEmpty() || (isMultiValue && !rows.rewriting().isMultiStage()));
        }
        for (int i = 0; i < written.size(); i++) {
            add(written.get(i), values.get(i), elements.get(i), rows);
        }
    }

    /** Whether a DISTINCT of this item would be wrong for an array, or in its order. */
    static boolean needsGrouping(SqlNode item, ValueRewriter rows) {
        Name name = rows.nameOf(item);
        return name == null
                ? rows.types().readsPaths(item)
                : name.isMultiValue() || (name._isFromPath && !name.keepsItsType());
    }

    private void add(SqlNode written, SqlNode value, Elements elements, ValueRewriter rows) {
        Name source = rows.describe(written);
        DataType type = source._type;
        boolean isText = type == null ? source._isFromPath : Types.isText(type);
        SqlNode key = value;
        SqlNode result = value;
        if (_goesByElement && type != DataType.BYTES && !(value instanceof SqlLiteral)) {
            // These two types have no value to spare for NULL.
            boolean goesAsText = (type == DataType.BOOLEAN || type == DataType.BIG_DECIMAL) && !source.isMultiValue();
            key = elements.around(
                    Functions.KEY,
                    goesAsText ? ValueRewriter.read(Sql.call(Functions.JSON, value), PathType.TEXT) : value);
            result = goesAsText
                    ? ValueRewriter.read(Sql.call(Functions.JSON, key), Signatures.viewOf(Objects.requireNonNull(type)))
                    : isText ? key : Sql.call(Functions.KEY_VALUE, key);
        }
        String identity = rows.identityOf(written);
        Name name = new Name(identity, result);
        name._label = source._label;
        name._type = type;
        name._isFromPath = source._isFromPath;
        if (_byIdentity.putIfAbsent(identity, name) == null) {
            _keys.add(key);
        }
    }

    List<SqlNode> keys() {
        return _keys;
    }

    @Nullable
    Name keyFor(String identity) {
        return _byIdentity.get(identity);
    }

    boolean goesByElement() {
        return _goesByElement;
    }

    boolean isScan() {
        return _isScan;
    }

    /**
     * Whether the SELECT list has an aggregate. Unless one there has a FILTER, the single-stage engine ignores them
     * all.
     */
    boolean selectsAggregate() {
        return Sql.hasAggregate(_selected);
    }
}
