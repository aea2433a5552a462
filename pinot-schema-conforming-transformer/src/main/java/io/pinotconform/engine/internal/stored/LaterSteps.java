package io.pinotconform.engine.internal.stored;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.plan.FilterFields;
import io.pinotconform.engine.internal.plan.PipelineTrial;
import java.util.List;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** What the steps of Pinot's pipeline after the block would do to a stored row. It belongs to one thread. */
public final class LaterSteps {
    private final List<String> _filterNames;
    private final List<String> _notStored;
    private final @Nullable PipelineTrial _trial;

    /** The layout is null if the table is not known. */
    public LaterSteps(@Nullable Layout layout) {
        _filterNames = layout == null ? List.of() : FilterFields.named(layout);
        _notStored = layout == null ? List.of() : FilterFields.notStored(layout);
        // In any other table, a row that fails makes the task fail.
        boolean mayLoseRows = layout != null
                && (layout.ingestionConfig().getFilterConfig() != null
                        || layout.ingestionConfig().isContinueOnError());
        _trial = layout != null && mayLoseRows ? PipelineTrial.of(layout) : null;
    }

    /** The names that the table's filter reads. */
    public List<String> filterNames() {
        return _filterNames;
    }

    /** Those of them that a stored row cannot give as they were at ingestion. */
    public List<String> notStored() {
        return _notStored;
    }

    /** What the steps make of the row, or null if they leave it out. The row itself where they can lose none. */
    public @Nullable GenericRow tryOn(GenericRow row) {
        return _trial == null ? row : _trial.run(row);
    }
}
