package io.pinotconform.engine.internal.framing;

import com.google.common.base.Suppliers;
import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.PathPattern;
import io.pinotconform.config.RecordsPath;
import io.pinotconform.engine.internal.json.BadJsonException;
import io.pinotconform.engine.internal.json.JsonBuffer;
import io.pinotconform.engine.internal.json.JsonText;
import io.pinotconform.engine.internal.plan.PathCompiler;
import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.engine.internal.record.ReshapeStep;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes dropped, hashed and redacted values out of a text that the engine did not conform. Threads may share it. */
public final class DropRules {
    private final boolean _reshapes;

    // Each is made at its first use, because most conformers never quote a record.
    private final Supplier<PathState> _root;
    private final Supplier<ReshapeStep> _reshape;
    private final Supplier<MalformedText> _malformed;

    private final DroppedKeys _keys;

    /** Finds the first key of {@code recordsPath}. Null if that is off, or no path is secret. */
    private final @Nullable DroppedKeys _envelopeKey;

    public DropRules(ConformConfig config) {
        _reshapes = config.hasSecrets() && config.reshape().isOn();
        _root = Suppliers.memoize(() -> PathCompiler.compile(config));
        _reshape = Suppliers.memoize(() -> ReshapeStep.forRejects(config));
        _malformed = Suppliers.memoize(() -> new MalformedText(config.reshape().patternsToRedact()));
        List<PathPattern> secrets = new ArrayList<>(config.secretPaths());
        if (!secrets.isEmpty() && !config.reshape().keyValueArrays().isEmpty()) {
            // A pair's value may stand before its key.
            secrets.add(PathPattern.of("value"));
            secrets.add(PathPattern.of("Value"));
        }
        _keys = new DroppedKeys(secrets);
        RecordsPath path = config.recordsPath();
        _envelopeKey = path == null || secrets.isEmpty()
                ? null
                : new DroppedKeys(List.of(PathPattern.of(path.keys().get(0))));
    }

    /**
     * A text that is not {@code whole} may end anywhere. One that is JSON comes back reshaped, if there are secrets.
     */
    public byte[] redact(byte[] text, boolean whole) {
        if (_envelopeKey != null && _envelopeKey.isIn(text) && _keys.isIn(text)) {
            // The patterns speak of the split records, so they would miss their values in a message that is not split.
            return _malformed.get().redact(_keys.cut(text), !whole);
        }
        byte[] reshaped;
        try {
            reshaped = _reshapes ? reshape(text) : text;
        } catch (BadJsonException fault) {
            return _malformed.get().redact(_keys.cut(text), !whole || fault.isCutOff());
        }
        return RejectRedactor.lessDropped(reshaped, whole, _root.get(), _keys);
    }

    private synchronized byte[] reshape(byte[] text) {
        int start = JsonText.startsWithByteOrderMark(text, 0, text.length) ? 3 : 0;
        JsonBuffer reshaped = _reshape.get().apply(text, start, text.length);
        return reshaped == null ? text : Arrays.copyOf(reshaped.bytes(), reshaped.size());
    }
}
