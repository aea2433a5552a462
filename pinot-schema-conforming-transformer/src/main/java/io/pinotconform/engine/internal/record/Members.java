package io.pinotconform.engine.internal.record;

/**
 * Steps through the members that an outline lists directly inside an object or an array. It is small enough that the
 * compiler makes no object of it.
 */
final class Members {
    private final Outline _outline;
    private final int _end;
    private int _current = Outline.NONE;
    private int _next;

    Members(Outline outline, int container) {
        _outline = outline;
        _next = container + 1;
        _end = outline.next(container);
    }

    /** Moves to the next member, and says whether there is one. */
    boolean next() {
        if (_next == _end) {
            return false;
        }
        _current = _next;
        _next = _outline.next(_current);
        return true;
    }

    int current() {
        return _current;
    }

    /** The member that {@link #next} will move to, or {@link Outline#NONE}. */
    int peek() {
        return _next == _end ? Outline.NONE : _next;
    }
}
