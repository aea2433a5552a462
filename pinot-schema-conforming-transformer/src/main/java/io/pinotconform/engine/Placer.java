package io.pinotconform.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The placement rules of docs/placement.md. It gives each member of a pruned outline its {@link Verdict}, and offers
 * values to their columns. It belongs to one thread.
 */
final class Placer {
    private final Outline _outline;
    private final OutlineWriter _writer;
    private final Spellings _spellings;
    private final Cells _cells;
    private final ValueReader _values = new ValueReader();
    private boolean _anyUnindexable;

    Placer(Outline outline, OutlineWriter writer, Spellings spellings, Cells cells) {
        _outline = outline;
        _writer = writer;
        _spellings = spellings;
        _cells = cells;
    }

    /** Places the record, and says whether any of it is unindexable. */
    boolean place() {
        _cells.clear();
        _anyUnindexable = false;
        placeMembers(Outline.ROOT, Verdict.NO_COLUMN);
        return _anyUnindexable;
    }

    /** {@code around} is the verdict on the JSON or MAP column's value that the object lies in, or else NO_COLUMN. */
    private void placeMembers(int object, Verdict around) {
        for (int member = object + 1, end = _outline.next(object); member < end; member = _outline.next(member)) {
            if (_outline.isGone(member)) {
                continue;
            }
            Verdict verdict = judge(member, around);
            if (_outline.isOpenObject(member) && !verdict.is(Verdict.MOVED)) {
                _outline.decide(member, Verdict.SPLIT);
                placeMembers(member, verdict);
            } else {
                _outline.decide(member, verdict);
                _anyUnindexable |= verdict.is(Verdict.UNINDEXABLE);
            }
        }
    }

    private Verdict judge(int member, Verdict around) {
        Verdict byKey = judgeKey(member);
        if (byKey.is(Verdict.MOVED)) {
            return byKey;
        }
        Column column = _outline.state(member).column();
        boolean offered = column != null && Spellings.isCandidate(_outline, member, column);
        Verdict verdict = column != null && offered ? judgeAtColumn(member, column, around) : around;
        boolean harmful = _outline.valueHas(member, JsonScanner.HAZARD) && !_outline.isOpenObject(member);
        // A column of any other type than JSON holds a harmless reading, so there it is enough not to index the
        // original.
        boolean mayReachIndex =
                verdict.is(Verdict.INDEXABLE) || around != Verdict.NO_COLUMN || (column != null && column.isJson());
        return harmful && mayReachIndex ? Verdict.HAZARD : verdict;
    }

    private Verdict judgeKey(int member) {
        if (_outline.keyHas(member, JsonScanner.WATCHED)) {
            return Verdict.SUFFIXED;
        }
        return _outline.keyHas(member, JsonScanner.HAZARD) ? Verdict.HAZARD : Verdict.CARRIED;
    }

    private Verdict judgeAtColumn(int member, Column column, Verdict around) {
        boolean contested = _spellings.isContested(column);
        boolean isNull = _outline.kind(member) == 'n';
        Fit fit = isNull || (contested && _spellings.chosen(column) != member) ? Fit.MISFIT : offer(member, column);
        if (around != Verdict.NO_COLUMN) {
            // The column has a copy. The value itself stays with the one around it.
            return around;
        }
        if (contested) {
            return Verdict.CONTESTED;
        }
        switch (fit) {
            case EXACT:
                return column.isDerived() ? Verdict.DERIVED : Verdict.EXACT;
            case MISFIT:
                return isNull ? Verdict.NULL : Verdict.MISFIT;
            default:
                return column.isLossy() && !column.isDerived() ? Verdict.LOSSY : Verdict.READABLE;
        }
    }

    private Fit offer(int member, Column column) {
        if (column.isJson()) {
            boolean fits = _outline.end(member) - _outline.valueStart(member) <= column.maxLength()
                    || _writer.value(member).toString().length() <= column.maxLength();
            _cells.set(column, member, fits ? Fit.EXACT : Fit.MISFIT, null);
        } else if (column.isMap()) {
            offerMap(member, column);
        } else {
            Object value = read(member, column);
            _cells.set(column, member, _values.fit(), value);
        }
        return _cells.fit(column);
    }

    private void offerMap(int object, Column column) {
        Map<String, Object> map = new LinkedHashMap<>();
        Fit fit = _outline.kind(object) == '{' ? Fit.EXACT : Fit.MISFIT;
        for (int member = object + 1;
                member < _outline.next(object) && fit != Fit.MISFIT;
                member = _outline.next(member)) {
            if (!_outline.isGone(member) && !judgeKey(member).is(Verdict.MOVED)) {
                map.put(_outline.key(member), read(member, column));
                fit = fit.worse(_values.fit());
            }
        }
        _cells.set(column, object, fit, fit == Fit.MISFIT ? null : map);
    }

    private @Nullable Object read(int member, Column column) {
        int flags = _outline.flags(member);
        if (_outline.isOpen(member)) {
            JsonBuffer lessDropped = _writer.value(member);
            return _values.read(column, lessDropped.bytes(), 0, lessDropped.size(), flags);
        }
        return _values.read(column, _outline.bytes(), _outline.valueStart(member), _outline.end(member), flags);
    }
}
