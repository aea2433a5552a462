package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;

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
        clearFor(Outline.ROOT).append('{');
        writeMembers(Outline.ROOT, effects);
        _out.close('}');
        return _out;
    }

    /** A member's value, less what was dropped. */
    JsonBuffer value(int member) {
        clearFor(member);
        writeValue(member, Verdict.GONE);
        return _out;
    }

    /** A member's value as a JSON column holds it: less what was dropped or moved. */
    JsonBuffer columnValue(int member) {
        clearFor(member);
        writeValue(member, Verdict.GONE | Verdict.MOVED);
        return _out;
    }

    /** A part is no longer than the whole, but for a last comma, which a bracket replaces. */
    private JsonBuffer clearFor(int member) {
        return _out.clear(_outline.end(member) - _outline.valueStart(member) + 1);
    }

    private void writeMembers(int object, int effects) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            Verdict verdict = _outline.verdict(member);
            if (verdict == Verdict.SPLIT) {
                writeSplit(member, effects);
            } else if (verdict.is(effects)) {
                if (isVerbatim(member)) {
                    // Neighbours that go to the same place are copied as one range.
                    while (goesVerbatim(members.peek(), effects)) {
                        members.next();
                    }
                    _out.append(_outline.bytes(), _outline.start(member), _outline.end(members.current()));
                } else {
                    writeKey(member);
                    writeValue(member, Verdict.GONE);
                }
                _out.append(',');
            } else if (verdict == Verdict.EXACT && keepsSpelling(member, effects)) {
                writeKey(member);
                _out.append('{');
                _out.append('}');
                _out.append(',');
            }
        }
    }

    private boolean keepsSpelling(int object, int effects) {
        return _outline.valueHas(object, Outline.RESPELT) && Verdict.RESPELT.is(effects);
    }

    private boolean goesVerbatim(int member, int effects) {
        return member != Outline.NONE && _outline.verdict(member).is(effects) && isVerbatim(member);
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
        if (_out.size() == empty && !keepsSpelling(object, effects)) {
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
        if (_outline.isOpenObject(value)) {
            _out.append('{');
            for (Members members = _outline.membersOf(value); members.next(); ) {
                int member = members.current();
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
        for (Members elements = _outline.membersOf(value); elements.next(); ) {
            int element = elements.current();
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
