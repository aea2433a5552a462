package io.pinotconform.engine.internal.stored;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.config.internal.ReshapeOptions;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.record.ReshapeStep;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the reshaping options mean for a stored row that is conformed again. It belongs to one thread. */
public final class StoredReshaping {
    private final ReshapeStep _step;
    private final RecordDigest _lessDropped;

    /** Covers what the options leave alone. */
    private final RecordDigest _untouched;

    /** The plan has the limits for stored records. Throws a {@code ConfigException} if a hash key is missing. */
    public StoredReshaping(Plan plan) {
        BlockOptions config = plan.layout().config();
        ReshapeOptions options = config.reshape();
        _step = ReshapeStep.withKey(config);
        boolean spellingCounts = config.spelling().keepKeySpelling();
        _lessDropped = new RecordDigest(config.fieldPathsToDrop(), spellingCounts);
        List<KeyPattern> touched = new ArrayList<>(config.secretPaths());
        touched.addAll(options.fieldPathsToParse());
        touched.addAll(options.keyValueArrays());
        _untouched = new RecordDigest(
                touched, spellingCounts, options.patternsToRedact().isEmpty());
    }

    /**
     * The digest that the record's new row must have. If reshaping changed anything that no option names, no row has
     * it. The record must be one that the plan accepts.
     */
    public long digestOf(byte[] record) {
        byte[] reshaped = _step.apply(record);
        boolean isComparable = !_step.renamedKeys() && !Arrays.equals(record, reshaped);
        return _lessDropped.of(reshaped) + (isComparable ? _untouched.of(reshaped) - _untouched.of(record) : 0);
    }
}
