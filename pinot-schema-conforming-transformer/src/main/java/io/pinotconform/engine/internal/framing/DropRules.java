package io.pinotconform.engine.internal.framing;

import com.google.common.base.Suppliers;
import io.pinotconform.config.ConformConfig;
import io.pinotconform.engine.internal.plan.PathCompiler;
import io.pinotconform.engine.internal.plan.PathState;
import java.util.function.Supplier;

/** Takes the values of {@code fieldPathsToDrop} out of a text that the engine did not conform. Immutable. */
public final class DropRules {
    /** Compiled at the first use, because most conformers never quote a record. */
    private final Supplier<PathState> _root;

    private final DroppedKeys _keys;

    public DropRules(ConformConfig config) {
        _root = Suppliers.memoize(() -> PathCompiler.compile(config));
        _keys = new DroppedKeys(config.fieldPathsToDrop());
    }

    /** A text that is not {@code whole} may end anywhere. */
    public byte[] redact(byte[] text, boolean whole) {
        return RejectRedactor.lessDropped(text, whole, _root.get(), _keys);
    }
}
