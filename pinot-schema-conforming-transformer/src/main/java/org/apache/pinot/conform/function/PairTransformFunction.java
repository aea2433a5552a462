package org.apache.pinot.conform.function;

import io.pinotconform.query.scan.SegmentPath;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.pinot.common.function.FunctionInfo;
import org.apache.pinot.common.utils.DataSchema.ColumnDataType;
import org.apache.pinot.core.operator.ColumnContext;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.TransformResultMetadata;
import org.apache.pinot.core.operator.transform.function.BaseTransformFunction;
import org.apache.pinot.core.operator.transform.function.ScalarTransformFunctionWrapper;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * {@code conformPair} where Pinot reads a segment. Until a reload, Pinot serves a column that the segment lacks as its
 * default value with no null flags. A scalar function cannot tell that from a stored value; this one gives no pair.
 * It is public for Pinot alone.
 */
public final class PairTransformFunction extends BaseTransformFunction {
    /** Null if the segment lacks the column. */
    private @Nullable TransformFunction _stored;

    @Override
    public String getName() {
        return PairFunction.NAME;
    }

    @Override
    public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns, boolean nullHandling) {
        super.init(arguments, columns, nullHandling);
        ColumnDataType[] types = arguments.stream()
                .map(TransformFunction::getResultMetadata)
                .map(result -> ColumnDataType.fromDataType(result.getDataType(), result.isSingleValue()))
                .toArray(ColumnDataType[]::new);
        FunctionInfo scalar = new PairFunction().getFunctionInfo(types);
        if (scalar == null) {
            throw new IllegalArgumentException(getName() + " takes a path, a type and a column. Use the SQL that"
                    + " 'pinot-conform restore-sql' prints.");
        }
        if (!SegmentPath.isMadeUp(arguments.get(arguments.size() - 1), columns)) {
            _stored = new ScalarTransformFunctionWrapper(scalar);
            _stored.init(arguments, columns, nullHandling);
        }
    }

    @Override
    public TransformResultMetadata getResultMetadata() {
        return STRING_SV_NO_DICTIONARY_METADATA;
    }

    @Override
    public String[] transformToStringValuesSV(ValueBlock block) {
        if (_stored != null) {
            return _stored.transformToStringValuesSV(block);
        }
        String[] noPairs = new String[block.getNumDocs()];
        Arrays.fill(noPairs, "");
        return noPairs;
    }

    @Override
    public @Nullable RoaringBitmap getNullBitmap(ValueBlock block) {
        return _stored == null ? null : _stored.getNullBitmap(block);
    }
}
