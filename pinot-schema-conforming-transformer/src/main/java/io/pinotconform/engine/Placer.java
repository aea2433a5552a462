package io.pinotconform.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.pinot.spi.data.readers.GenericRow;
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
    private final ValueReader _values;
    private boolean _anyUnindexable;

    Placer(Outline outline, OutlineWriter writer, Spellings spellings, Cells cells, ValueReader values) {
        _values = values;
        _outline = outline;
        _writer = writer;
        _spellings = spellings;
        _cells = cells;
    }

    /**
     * Places the record, and says whether any of it is unindexable. The columns go into the row, except for JSON
     * columns, which are written once all moves are known.
     */
    boolean place(GenericRow row) {
        _cells.clear();
        _anyUnindexable = false;
        placeMembers(Outline.ROOT, Verdict.NO_COLUMN, row);
        return _anyUnindexable;
    }

    /** {@code around} is the verdict on the JSON or MAP column's value that the object lies in, or else NO_COLUMN. */
    private void placeMembers(int object, Verdict around, GenericRow row) {
        for (int member = object + 1, end = _outline.next(object); member < end; member = _outline.next(member)) {
            if (_outline.isGone(member)) {
                continue;
            }
            Verdict verdict = judge(member, around, row);
            if (_outline.isOpenObject(member) && !verdict.is(Verdict.MOVED)) {
                _outline.decide(member, Verdict.SPLIT);
                placeMembers(member, verdict, row);
            } else {
                _outline.decide(member, verdict);
                _anyUnindexable |= verdict.is(Verdict.UNINDEXABLE);
            }
        }
    }

    private Verdict judge(int member, Verdict around, GenericRow row) {
        if (movesByKey(member)) {
            return _outline.keyHas(member, JsonScanner.WATCHED) ? Verdict.SUFFIXED : Verdict.HAZARD;
        }
        Column column = _outline.state(member).column();
        Verdict verdict = column != null && Spellings.isCandidate(_outline, member, column)
                ? judgeAtColumn(member, column, around, row)
                : around;
        if (!_outline.valueHas(member, JsonScanner.HAZARD) || _outline.isOpenObject(member)) {
            return verdict;
        }
        // A column of another type than JSON holds a harmless reading, so only a kept original needs moving.
        boolean isStoredAsJson = verdict.is(Verdict.INDEXABLE | Verdict.UNINDEXABLE)
                || around != Verdict.NO_COLUMN
                || (column != null && column.isJson());
        return isStoredAsJson ? Verdict.HAZARD : verdict;
    }

    private boolean movesByKey(int member) {
        return _outline.keyHas(member, JsonScanner.WATCHED | JsonScanner.HAZARD);
    }

    private Verdict judgeAtColumn(int member, Column column, Verdict around, GenericRow row) {
        boolean contested = _spellings.isContested(column);
        boolean isNull = _outline.kind(member) == 'n';
        Fit fit =
                isNull || (contested && _spellings.chosen(column) != member) ? Fit.MISFIT : offer(member, column, row);
        if (around != Verdict.NO_COLUMN) {
            // The column has a copy. The value itself stays with the one around it.
            return around;
        }
        if (contested) {
            return Verdict.CONTESTED;
        }
        if (fit == Fit.EXACT) {
            return column.isDerived() ? Verdict.DERIVED : Verdict.EXACT;
        }
        if (fit == Fit.MISFIT) {
            return isNull ? Verdict.NULL : Verdict.MISFIT;
        }
        return column.isLossy() && !column.isDerived() ? Verdict.LOSSY : Verdict.READABLE;
    }

    private Fit offer(int member, Column column, GenericRow row) {
        if (column.takesObjects()) {
            return _cells.set(
                    column, member, column.isJson() ? offerJson(member, column) : offerMap(member, column, row));
        }
        Object value = read(member, column);
        if (value != null) {
            row.putValue(column.name(), value);
        }
        return _cells.set(column, member, _values.fit());
    }

    private Fit offerJson(int member, Column column) {
        boolean fits = _outline.end(member) - _outline.valueStart(member) <= column.maxLength()
                || _writer.value(member).toString().length() <= column.maxLength();
        return fits ? Fit.EXACT : Fit.MISFIT;
    }

    private Fit offerMap(int object, Column column, GenericRow row) {
        Map<String, Object> map = new LinkedHashMap<>();
        Fit fit = _outline.kind(object) == '{' ? Fit.EXACT : Fit.MISFIT;
        for (int member = object + 1;
                member < _outline.next(object) && fit != Fit.MISFIT;
                member = _outline.next(member)) {
            if (!_outline.isGone(member) && !movesByKey(member)) {
                map.put(_outline.key(member), read(member, column));
                fit = fit.worse(_values.fit());
            }
        }
        if (RowDefaults.meansNull(map)) {
            return Fit.MISFIT;
        }
        if (fit != Fit.MISFIT) {
            row.putValue(column.name(), map);
        }
        return fit;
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
