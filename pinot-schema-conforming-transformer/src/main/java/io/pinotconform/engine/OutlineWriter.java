package io.pinotconform.engine;

/**
 * Writes parts of a placed outline as compact JSON, by copying ranges of the record's bytes. Each call returns the
 * same buffer, filled anew. It belongs to one thread.
 */
final class OutlineWriter {
    private static final int SPACED = JsonScanner.SPACED | JsonScanner.SPACED << Outline.KEY_FLAGS_SHIFT;

    private final Outline _outline;
    private final JsonBuffer _out = new JsonBuffer();

    OutlineWriter(Outline outline) {
        _outline = outline;
    }

    /** The object of all members whose verdict has one of these effects, each under its full path. */
    JsonBuffer extras(int effects) {
        _out.clear().append('{');
        writeMembers(Outline.ROOT, effects);
        _out.close('}');
        return _out;
    }

    /** A member's value, less what was dropped. */
    JsonBuffer value(int member) {
        _out.clear();
        writeValue(member, Verdict.GONE);
        return _out;
    }

    /** A member's value as a JSON column holds it: less what was dropped or moved. */
    JsonBuffer columnValue(int member) {
        _out.clear();
        writeValue(member, Verdict.GONE | Verdict.MOVED);
        return _out;
    }

    private void writeMembers(int object, int effects) {
        int end = _outline.next(object);
        for (int member = object + 1; member < end; member = _outline.next(member)) {
            Verdict verdict = _outline.verdict(member);
            if (verdict == Verdict.SPLIT) {
                writeSplit(member, effects);
            } else if (verdict.is(effects)) {
                if (isVerbatim(member)) {
                    member = writeRun(member, end, effects);
                } else {
                    writeKey(member);
                    writeValue(member, Verdict.GONE);
                }
                _out.append(',');
            }
        }
    }

    /** Copies neighbours that go the same way as one range, and returns the last of them. */
    private int writeRun(int first, int end, int effects) {
        int last = first;
        while (last + 1 < end && _outline.verdict(last + 1).is(effects) && isVerbatim(last + 1)) {
            last++;
        }
        _out.append(_outline.bytes(), _outline.start(first), _outline.end(last));
        return last;
    }

    /** White space before a member counts as its own, so two verbatim neighbours have only a comma between them. */
    private boolean isVerbatim(int member) {
        return (_outline.flags(member) & (SPACED | Outline.OPEN)) == 0;
    }

    private void writeSplit(int object, int effects) {
        int before = _out.size();
        writeKey(object);
        _out.append('{');
        int empty = _out.size();
        writeMembers(object, effects);
        if (_out.size() == empty) {
            _out.truncate(before);
        } else {
            _out.close('}');
            _out.append(',');
        }
    }

    private void writeKey(int member) {
        _out.append(_outline.bytes(), _outline.start(member), _outline.keyEnd(member));
        _out.append(':');
    }

    private void writeValue(int value, int omitted) {
        int end = _outline.next(value);
        if (_outline.isOpenObject(value)) {
            _out.append('{');
            for (int member = value + 1; member < end; member = _outline.next(member)) {
                if (!_outline.verdict(member).is(omitted)) {
                    writeKey(member);
                    writeValue(member, omitted);
                    _out.append(',');
                }
            }
            _out.close('}');
            return;
        }
        int copied = _outline.valueStart(value);
        for (int element = value + 1; element < end; element = _outline.next(element)) {
            copy(value, copied, _outline.start(element));
            writeValue(element, omitted);
            copied = _outline.end(element);
        }
        copy(value, copied, _outline.end(value));
    }

    private void copy(int value, int from, int to) {
        if (_outline.valueHas(value, JsonScanner.SPACED)) {
            _out.appendCompact(_outline.bytes(), from, to, false);
        } else {
            _out.append(_outline.bytes(), from, to);
        }
    }
}
