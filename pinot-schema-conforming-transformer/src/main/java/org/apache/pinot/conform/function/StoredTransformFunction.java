package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.query.scan.ColumnWrapper;
import io.pinotconform.query.scan.SegmentPath;
import java.util.List;
import java.util.Map;
import org.apache.pinot.core.operator.ColumnContext;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.TransformResultMetadata;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * {@code conformStored(column)}: the column, or NULL in a segment that lacks it. Until a reload, Pinot serves such a
 * column as its default value, which no later stage could tell from a stored one.
 */
public final class StoredTransformFunction extends BlockFunction implements ColumnWrapper {
    private boolean _isMadeUp;

    public StoredTransformFunction() {
        super(Functions.STORED, DataType.STRING);
    }

    @Override
    public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns) {
        super.init(arguments, columns);
        TransformResultMetadata column = column().getResultMetadata();
        setMetadata(new TransformResultMetadata(column.getDataType(), column.isSingleValue(), false));
        _isMadeUp = SegmentPath.isMadeUp(column(), columns);
    }

    @Override
    public TransformFunction column() {
        return _arguments.get(0);
    }

    @Override
    Object[] compute(ValueBlock block) {
        throw new IllegalStateException("The column has every result");
    }

    @Override
    public @Nullable RoaringBitmap getNullBitmap(ValueBlock block) {
        return _isMadeUp ? RoaringBitmap.bitmapOfRange(0, block.getNumDocs()) : column().getNullBitmap(block);
    }
}
