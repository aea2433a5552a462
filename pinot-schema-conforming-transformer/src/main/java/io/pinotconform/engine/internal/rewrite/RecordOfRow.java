package io.pinotconform.engine.internal.rewrite;

import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.engine.ConformPlan;
import java.util.List;
import java.util.Objects;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Restores stored rows. In a column that stores no null flags, the default value stands for null. Immutable. */
public final class RecordOfRow {
    private final ConformPlan _plan;
    private final List<FieldSpec> _withoutNulls;

    public RecordOfRow(ConformPlan plan) {
        _plan = plan;
        _withoutNulls = TableConfigs.columnsWithoutNulls(
                plan.roles().tableConfig(), plan.roles().schema());
    }

    /** As JSON. Null for a row that holds a reject. */
    @Nullable
    public String restore(GenericRow row) {
        return _plan.restoreAsJson(flagged(row));
    }

    /** The same as queries see it. */
    @Nullable
    public String restoreReshaped(GenericRow row) {
        return _plan.restoreReshaped(flagged(row));
    }

    private GenericRow flagged(GenericRow row) {
        GenericRow flagged = _withoutNulls.isEmpty() ? row : row.copy();
        for (FieldSpec column : _withoutNulls) {
            if (Objects.deepEquals(row.getValue(column.getName()), TableConfigs.valueForNull(column))) {
                flagged.addNullValueField(column.getName());
            }
        }
        return flagged;
    }

    /** Of a row that holds one. */
    public String rejectIn(GenericRow row) {
        return String.valueOf(row.getValue(
                Objects.requireNonNull(_plan.roles().rejectedRecord()).getName()));
    }
}
