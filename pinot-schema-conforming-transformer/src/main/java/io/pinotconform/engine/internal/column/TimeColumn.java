package io.pinotconform.engine.internal.column;

import io.pinotconform.config.internal.Layout;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.TimeUtils;
import org.jspecify.annotations.Nullable;

/** The time column, and how a stand-in is stored in it. Immutable. */
public final class TimeColumn {
    private final DateTimeFieldSpec _spec;
    private final @Nullable String _flag;
    private final boolean _takesHiddenStandIn;

    private TimeColumn(DateTimeFieldSpec spec, Layout layout, Set<String> sources) {
        _spec = spec;
        FieldSpec flag = layout.standInTimeFlag();
        _flag = flag == null ? null : flag.getName();
        boolean hasTimestampIndex = ListUtils.emptyIfNull(layout.tableConfig().getFieldConfigList()).stream()
                .anyMatch(field -> field.getName().equals(spec.getName()) && field.getTimestampConfig() != null);
        // Functions ignore null flags, and would take the stand-in for the record's time.
        _takesHiddenStandIn = !sources.contains(spec.getName()) && !hasTimestampIndex && !hasValidDefault(spec);
    }

    public static @Nullable TimeColumn of(Layout layout, Set<String> sources) {
        DateTimeFieldSpec spec = layout.recordTime();
        return spec == null ? null : new TimeColumn(spec, layout, sources);
    }

    /** A time column that Pinot derives, in a table that marks stand-ins. */
    public static TimeColumn ofDerived(Layout layout, String name) {
        return new TimeColumn(Objects.requireNonNull(layout.schema().getSpecForTimeColumn(name)), layout, Set.of(name));
    }

    /** Pinot stores such a default for a null time, in place of the clock's. */
    private static boolean hasValidDefault(DateTimeFieldSpec spec) {
        try {
            return TimeUtils.timeValueInValidRange(
                    spec.getFormatSpec().fromFormatToMillis(spec.getDefaultNullValueString()));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    public String name() {
        return _spec.getName();
    }

    /** The column that marks stand-ins, if the table has one. Without it a stand-in lies behind a null flag. */
    public @Nullable String flag() {
        return _flag;
    }

    /** Whether a stand-in may lie behind the null flag. */
    public boolean takesHiddenStandIn() {
        return _takesHiddenStandIn;
    }

    /** The clock's time, in the column's format. */
    public Object now() {
        String formatted = _spec.getFormatSpec().fromMillisToFormat(System.currentTimeMillis());
        return _spec.getDataType().convert(formatted);
    }

    /** Whether the row's time is marked as a stand-in. The row may be fresh or stored. */
    public boolean isMarkedIn(GenericRow row) {
        Object flag = _flag == null ? null : row.getValue(_flag);
        return Boolean.TRUE.equals(flag) || (flag instanceof Number && ((Number) flag).intValue() != 0);
    }
}
