package io.pinotconform.engine.internal.record;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.reshape.Reshaper;
import io.pinotconform.engine.internal.reshape.Shape;
import io.pinotconform.engine.internal.reshape.TooLargeException;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Reshaper} within the config's limits, on a stack that has room for the record. It belongs to one
 * thread.
 */
public final class ReshapeStep {
    /** How far a reject may grow past maxRecordBytes before it is treated as malformed text. */
    private static final int REJECT_ROOM_BYTES = 1 << 20;

    private final Reshaper _reshaper;
    private final int _maxDepth;
    private final int _maxBytes;

    private ReshapeStep(Reshaper reshaper, int maxDepth, int maxBytes) {
        _reshaper = reshaper;
        _maxDepth = maxDepth;
        _maxBytes = maxBytes;
    }

    /** Throws a {@link ConfigException} if the config hashes and there is no key. */
    public static ReshapeStep withKey(BlockOptions config) {
        int maxBytes = config.limits().maxRecordBytes();
        return new ReshapeStep(
                Reshaper.withKey(config, maxBytes), config.limits().maxDepth(), maxBytes);
    }

    /** It redacts the values that it would hash. */
    public static ReshapeStep withoutKey(BlockOptions config) {
        int maxBytes = config.limits().maxRecordBytes();
        return new ReshapeStep(
                Reshaper.withoutKey(config, maxBytes), config.limits().maxDepth(), maxBytes);
    }

    /**
     * For a reject's text, which may be past the limits. If there is no key, it redacts the values that it would hash.
     */
    public static ReshapeStep forRejects(BlockOptions config) {
        int maxBytes = (int) Math.min(
                BlockOptions.MAX_RECORD_BYTES_LIMIT,
                REJECT_ROOM_BYTES + (long) config.limits().maxRecordBytes());
        Reshaper reshaper;
        try {
            reshaper = Reshaper.withKey(config, maxBytes);
        } catch (ConfigException noKey) {
            reshaper = Reshaper.withoutKey(config, maxBytes);
        }
        return new ReshapeStep(reshaper, BlockOptions.MAX_DEPTH_LIMIT, maxBytes);
    }

    /**
     * Returns null if nothing changes, and otherwise a buffer that is valid until the next call. Throws a {@link
     * BadJsonException} for JSON that is malformed, or past a limit once it is reshaped.
     */
    public @Nullable JsonBuffer apply(byte[] in, int from, int to) {
        try {
            return onFittingStack(in, from, to);
        } catch (TooLargeException e) {
            throw e.isShape()
                    ? new RefusedRecordException(
                            RejectReason.TOO_LARGE,
                            "The record has more key-value pairs and parsed strings than keepShape can note within"
                                    + " maxExpandedBytes",
                            "Split it, or raise maxExpandedBytes and the heap.")
                    : RefusedRecordException.tooLarge(BadJsonException.NOWHERE, _maxBytes);
        } catch (BadJsonException fault) {
            // The position may be one in a parsed string.
            throw fault.isTooDeep() ? BadJsonException.tooDeep(BadJsonException.NOWHERE, _maxDepth) : fault;
        }
    }

    /** The same array if nothing changes. */
    public byte[] apply(byte[] json) {
        JsonBuffer reshaped = apply(json, 0, json.length);
        return reshaped == null ? json : Arrays.copyOf(reshaped.bytes(), reshaped.size());
    }

    int originOf(int position) {
        return _reshaper.originOf(position);
    }

    /** How many strings the last call cut, because they could not be parsed and may hold a secret. */
    public int cutStrings() {
        return _reshaper.cutStrings();
    }

    /** How the last call's record was written. Null if it was not reshaped, or without {@code keepShape}. */
    public @Nullable Shape shape() {
        return _reshaper.shape();
    }

    /** Whether the last call redacted a key, or gave a line of text its own. */
    public boolean renamedKeys() {
        return _reshaper.renamedKeys();
    }

    private @Nullable JsonBuffer onFittingStack(byte[] in, int from, int to) {
        try {
            return _reshaper.reshape(in, from, to, Math.min(_maxDepth, DeepStack.USUAL_DEPTH));
        } catch (BadJsonException fault) {
            if (!fault.isTooDeep() || _maxDepth <= DeepStack.USUAL_DEPTH) {
                throw fault;
            }
            return DeepStack.call(() -> Optional.ofNullable(_reshaper.reshape(in, from, to, _maxDepth)))
                    .orElse(null);
        }
    }
}
