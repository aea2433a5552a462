package io.pinotconform.compat;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.recordtransformer.RecordTransformer;
import org.jspecify.annotations.Nullable;

/**
 * The fields that the enricher asks Pinot's decoders and readers for. They extract only the fields that the pipeline
 * names, and all fields only if it names none. It relies on Pinot 1.5 handing a transformer the very set in which it
 * collects those names.
 */
public final class FieldRequest {
    /** No record has this field. An extractor that goes by names puts it in the row anyway, and so shows itself. */
    private static final String PROBE_FIELD = "$pinotConformProbe$";

    /** From Pinot 1.5, a transformer can take back the names that those after it ask for. */
    public static final boolean CAN_ASK_FOR_ALL = Arrays.stream(RecordTransformer.class.getMethods())
            .anyMatch(method -> method.getName().equals("withInputColumnsForDownstreamTransformers"));

    private final boolean _asksForAll;
    private @Nullable Set<String> _readDownstream;

    /** Pinot's own set, to which the transformers before ours add their names after we have emptied it. */
    private Set<String> _requested = Set.of();

    public FieldRequest(boolean asksForAll) {
        _asksForAll = asksForAll;
    }

    public List<String> names() {
        return _asksForAll ? List.of() : List.of(PROBE_FIELD);
    }

    /** Takes the names that the transformers after ours ask for. Pinot hands them over from 1.5. */
    public void takeOver(Set<String> names) {
        _readDownstream = names.isEmpty() ? null : Set.copyOf(names);
        if (_asksForAll) {
            names.clear();
            _requested = names;
        }
    }

    /** The columns of the schema that Pinot builds to, and the fields that functions read. Null if not known. */
    @Nullable
    public Set<String> readDownstream() {
        return _readDownstream;
    }

    /** Whether the row was extracted by names, so that it may be a part of its record. */
    public boolean wasNarrowed(GenericRow row) {
        return !_requested.isEmpty() || hasProbe(row);
    }

    /** Whether a reader leaves out the fields that have no column. Pinot's ORC reader does so without the probe. */
    public boolean namesFields() {
        return !_asksForAll || !_requested.isEmpty();
    }

    /** Whether these are the fields that Pinot asks a reader for, which include every column that it builds. */
    public static boolean isPinots(Set<String> fieldsToRead) {
        return fieldsToRead.contains(PROBE_FIELD);
    }

    public static boolean hasProbe(GenericRow row) {
        return row.getFieldToValueMap().containsKey(PROBE_FIELD);
    }
}
