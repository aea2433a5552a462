package io.pinotconform.engine.internal.stored;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.config.internal.BlockJson;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.ReshapeOptions;
import java.util.List;

/** A table's block as it applies to rows that are stored already. Each call gives a new object. */
public final class StoredOptions {
    /** What refuses a record. A row that is stored already must stay a row. */
    private static final List<String> REFUSALS = List.of("requiredFields", "onMisfit");

    private StoredOptions() {}

    /** The block, less all that could refuse a record. */
    public static ObjectNode lenient(Layout layout) {
        ObjectNode options =
                BlockJson.in(layout.tableConfig().toJsonNode()).get(0).options();
        // A table config that a URI names need not have the URIs, which this option would ask for.
        options.remove(REFUSALS).remove("rewriteStoredRows");
        return options.put("maxDepth", BlockOptions.MAX_DEPTH_LIMIT)
                .put("maxRecordBytes", BlockOptions.MAX_RECORD_BYTES_LIMIT);
    }

    /** The same with no drop, hash or redact rule. */
    static ObjectNode withoutRules(Layout layout) {
        return lenient(layout).remove(ReshapeOptions.SECRET_OPTIONS);
    }
}
