package io.pinotconform.engine.internal.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.RecordsPath;
import io.pinotconform.engine.internal.plan.PathCompiler;
import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.engine.internal.record.ReshapeStep;
import io.pinotconform.engine.internal.reshape.SecretKeys;
import io.pinotconform.engine.internal.reshape.Shape;
import io.pinotconform.engine.internal.reshape.ShapeRestorer;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonText;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes dropped, hashed and redacted values out of a text that the engine did not conform. Threads may share it. */
public final class DropRules {
    private final boolean _hasSecrets;
    private final boolean _reshapes;

    // Each is made at its first use, because most conformers never quote a record.
    private final Supplier<PathState> _root;
    private final Supplier<ReshapeStep> _reshape;
    private final Supplier<MalformedText> _malformed;

    private final SecretKeys _keys;

    /** Finds the first key of {@code recordsPath}. Null if that is off, or no path is secret. */
    private final @Nullable SecretKeys _envelopeKey;

    public DropRules(BlockOptions config) {
        _hasSecrets = config.hasSecrets();
        _reshapes = config.reshape().isOn();
        _root = Suppliers.memoize(() -> PathCompiler.compile(config));
        _reshape = Suppliers.memoize(() -> ReshapeStep.forRejects(config));
        _malformed = Suppliers.memoize(() -> new MalformedText(config.reshape().patternsToRedact()));
        _keys = SecretKeys.of(config);
        RecordsPath path = config.recordsPath();
        _envelopeKey = path == null || config.secretPaths().isEmpty()
                ? null
                : SecretKeys.ofKey(path.keys().get(0));
    }

    /**
     * A text that is not {@code whole} may end anywhere. Where there are secrets, one that is JSON comes back reshaped,
     * unless the table keeps shapes.
     */
    public byte[] redact(byte[] text, boolean whole) {
        if (_envelopeKey != null && _envelopeKey.isIn(text) && _keys.isIn(text)) {
            // The patterns speak of the split records, so they would miss their values in a message that is not split.
            return _malformed.get().redact(_keys.cut(text), !whole);
        }
        if (!_hasSecrets) {
            return text;
        }
        int start =
                JsonText.skipSpace(text, JsonText.startsWithByteOrderMark(text, 0, text.length) ? 3 : 0, text.length);
        if (!_reshapes && (start == text.length || text[start] == '{')) {
            return RejectRedactor.lessDropped(text, whole, _root.get(), _keys);
        }
        try {
            return reshape(text, start, whole);
        } catch (BadJsonException fault) {
            return _malformed.get().redact(_keys.cut(text), !whole || fault.isCutOff());
        }
    }

    private synchronized byte[] reshape(byte[] text, int start, boolean whole) {
        ReshapeStep step = _reshape.get();
        JsonBuffer reshaped = step.apply(text, start, text.length);
        byte[] hidden = RejectRedactor.lessDropped(
                reshaped == null ? text : Arrays.copyOf(reshaped.bytes(), reshaped.size()), whole, _root.get(), _keys);
        Shape shape = reshaped == null ? null : step.shape();
        String record = shape == null ? "" : new String(hidden, UTF_8).strip();
        String stored =
                shape == null || !JsonText.isJson(record) ? null : StoredShape.write(shape, hidden, hidden.length);
        return stored == null
                ? hidden
                : ShapeRestorer.restore(record, stored, true).getBytes(UTF_8);
    }
}
