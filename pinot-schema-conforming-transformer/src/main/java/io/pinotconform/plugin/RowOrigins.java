package io.pinotconform.plugin;

import io.pinotconform.compat.FieldRequest;
import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.compat.PipelineOwner;
import io.pinotconform.engine.internal.stored.StoredRows;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/**
 * Tells a raw record from a row that has been through the pipeline, and may have been stored since. Conforming such a
 * row would rewrite it, and passing a record on would lose what has no column, so where the evidence does not decide,
 * the pipeline is stopped.
 *
 * <p>Pinot's segment builder reads its input twice, and needs the same answer both times. So what earlier rows have
 * shown only ever settles a row that would otherwise stop the pipeline. It belongs to one thread.
 */
final class RowOrigins {
    enum Origin {
        SEGMENT,
        RECORD
    }

    private final PipelineOwner _owner;
    private final StoredRows _rows;
    private final @Nullable Set<String> _columns;
    private final boolean _keepsExtras;
    private final boolean _namesFields;
    private @Nullable Origin _firstSeen;

    /**
     * {@code columns} are the names that a stored row may have, or null if they are not known. If Pinot {@code
     * namesFields} to its reader, a record may have been cut down to those.
     */
    RowOrigins(
            PipelineOwner owner,
            StoredRows rows,
            @Nullable Set<String> columns,
            boolean keepsExtras,
            boolean namesFields) {
        _namesFields = namesFields;
        _keepsExtras = keepsExtras;
        _owner = owner;
        _rows = rows;
        _columns = columns;
    }

    Origin of(GenericRow row) {
        if (_owner == PipelineOwner.STREAM
                && row.getValue(StreamDataDecoderImpl.RECORD_SERIALIZED_VALUE_SIZE_KEY) != null) {
            // Pinot has just decoded it, and no message may stop a stream by what it holds.
            return Origin.RECORD;
        }
        if (_owner == PipelineOwner.REBUILD || _rows.hasLeftPipeline(row)) {
            _firstSeen = _firstSeen == null ? Origin.SEGMENT : _firstSeen;
            return Origin.SEGMENT;
        }
        if (_owner == PipelineOwner.STREAM || FieldRequest.hasProbe(row)) {
            return Origin.RECORD;
        }
        Origin shown = shownBy(row);
        if (shown != null) {
            _firstSeen = _firstSeen == null ? shown : _firstSeen;
            return shown;
        }
        if (_owner == PipelineOwner.BATCH_JOB && !_rows.hasStoredMarks(row) && !_rows.mayBeStoredWithoutExtras(row)) {
            // Conforming it changes no value that it has.
            return Origin.RECORD;
        }
        if (_owner == PipelineOwner.UNKNOWN && !_namesFields && _rows.conformsToItself(row)) {
            // Passing it on is right for either.
            return Origin.SEGMENT;
        }
        if (_firstSeen == null) {
            throw new IngestionStoppedError("A row could be a raw record or a row read back from a segment. For"
                    + " raw records, "
                    + EnricherWiring.USE_OUR_ROUTES
                    + ". To rebuild segments, use one of Pinot's minion tasks, and keep what"
                    + " schemaURI names up to date.");
        }
        return _firstSeen;
    }

    private @Nullable Origin shownBy(GenericRow row) {
        if (hasWhatNoSegmentGives(row)) {
            return Origin.RECORD;
        }
        boolean hasOnlyColumns = _rows.hasOnlyColumns(row, _columns);
        if (_rows.hasStoredMarks(row)) {
            // Another key is a column that has been removed, or else the record only has a key named as the extras.
            return hasOnlyColumns ? Origin.SEGMENT : null;
        }
        boolean fitsSegment = hasOnlyColumns && _rows.hasStoredValues(row);
        if (_owner == PipelineOwner.SEGMENT_PROCESSOR) {
            return fitsSegment ? Origin.SEGMENT : null;
        }
        if (!fitsSegment) {
            return Origin.RECORD;
        }
        // A table that keeps no extras has no other rows than these, and gives up keeping its records whole.
        return _keepsExtras || _owner == PipelineOwner.BATCH_JOB ? null : Origin.SEGMENT;
    }

    private boolean hasWhatNoSegmentGives(GenericRow row) {
        for (Map.Entry<String, Object> field : row.getFieldToValueMap().entrySet()) {
            Object value = field.getValue();
            // A segment has 0 and 1 for booleans, and arrays of the column's own type.
            if (value == null || value instanceof Boolean || value.getClass() == Object[].class) {
                return true;
            }
            boolean needsColumn = value instanceof Map
                    || field.getKey().equals(StreamDataDecoderImpl.RECORD_SERIALIZED_VALUE_SIZE_KEY);
            if (needsColumn && _columns != null && !_columns.contains(field.getKey())) {
                return true;
            }
        }
        return false;
    }
}
