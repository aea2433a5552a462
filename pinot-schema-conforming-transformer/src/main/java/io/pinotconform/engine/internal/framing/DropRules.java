package io.pinotconform.engine.internal.framing;

import com.google.common.base.Suppliers;
import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.PathPattern;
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

/** Takes dropped, hashed and redacted values out of a text that the engine did not conform. Threads may share it. */
public final class DropRules {
    private final boolean _reshapes;

    // Each is made at its first use, because most conformers never quote a record.
    private final Supplier<PathState> _root;
    private final Supplier<ReshapeStep> _reshape;
    private final Supplier<MalformedText> _malformed;

    private final DroppedKeys _keys;

    public DropRules(ConformConfig config) {
        _reshapes = config.hasSecrets() && config.reshape().isOn();
        _root = Suppliers.memoize(() -> PathCompiler.compile(config));
        _reshape = Suppliers.memoize(() -> ReshapeStep.forRejects(config));
        _malformed = Suppliers.memoize(() -> new MalformedText(config.reshape().patternsToRedact()));
        List<PathPattern> secrets = new ArrayList<>(config.secretPaths());
        if (!secrets.isEmpty() && !config.reshape().keyValueArrays().isEmpty()) {
            // A pair's value may stand before its key.
            secrets.add(PathPattern.of("value"));
        }
        _keys = new DroppedKeys(secrets);
    }

    /**
     * A text that is not {@code whole} may end anywhere. One that is JSON comes back reshaped, if there are secrets.
     */
    public byte[] redact(byte[] text, boolean whole) {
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
