package io.pinotconform.engine.internal.reshape;

import io.pinotconform.config.internal.BlockOptions;
import org.jspecify.annotations.Nullable;

/**
 * Makes the {@link Shape}s of one record at a time, within {@code maxExpandedBytes}. Without {@code keepShape} it makes
 * none. It belongs to one thread.
 */
final class ShapeNotes {
    private final boolean _isOn;
    private final int _maxCount;
    private int _count;

    ShapeNotes(BlockOptions config) {
        _isOn = config.reshape().keepShape();
        _maxCount = config.limits().maxExpandedBytes() / Shape.HEAP_BYTES;
    }

    void beginRecord() {
        _count = 0;
    }

    @Nullable
    Shape newShape() {
        countItem();
        return _isOn ? new Shape() : null;
    }

    /** A new shape for a member of the parent, or null if there is no parent. */
    @Nullable
    Shape childOf(@Nullable Shape parent, String key) {
        Shape child = parent == null ? null : newShape();
        if (parent != null && child != null) {
            parent._children.put(key, child);
        }
        return child;
    }

    /** Throws a {@link TooLargeException} past the limit. */
    void countItem() {
        if (_isOn && ++_count > _maxCount) {
            throw TooLargeException.ofShape();
        }
    }
}
