package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.Converted;
import io.pinotconform.engine.internal.column.Converter;
import io.pinotconform.engine.internal.column.Fit;
import io.pinotconform.engine.internal.column.NonJsonValues;
import io.pinotconform.engine.internal.column.NullMaps;
import io.pinotconform.engine.internal.column.StoredText;
import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * The placement rules of docs/placement.md. It gives each member of a pruned outline its {@link Verdict}, and offers
 * values to their columns. It belongs to one thread.
 */
final class Placer {
    private final Outline _outline;
    private final OutlineWriter _writer;
    private final RepeatedPaths _repeatedPaths;
    private final @Nullable UsualSpellings _spellings;
    private final Cells _cells;
    private final NonJsonValues _nonJson;

    /** By column: for JSON, and for a decoded row that has bytes or times. */
    private final Converter[] _jsonConverters;

    private final Converter[] _decodedConverters;
    private Converter[] _converters;
    private boolean _anyUnindexable;

    /** The number of keys from the root to the members that are being placed. */
    private int _depth;

    private boolean _insidePreserved;

    Placer(
            Plan plan,
            Outline outline,
            OutlineWriter writer,
            RepeatedPaths repeatedPaths,
            Cells cells,
            NonJsonValues nonJson) {
        _nonJson = nonJson;
        _jsonConverters = Arrays.stream(plan.columns()).map(Converter::of).toArray(Converter[]::new);
        _decodedConverters = Arrays.stream(plan.columns())
                .map(column -> Converter.of(column, nonJson))
                .toArray(Converter[]::new);
        _converters = _jsonConverters;
        _outline = outline;
        _writer = writer;
        _repeatedPaths = repeatedPaths;
        _spellings = UsualSpellings.of(plan);
        _cells = cells;
    }

    /**
     * Places the record, and says whether any of it is unindexable. The columns go into the row, except for JSON
     * columns, which are written once all moves are known.
     */
    boolean place(GenericRow row) {
        Converter[] converters = _nonJson.areIn(_outline.bytes()) ? _decodedConverters : _jsonConverters;
        if (converters != _converters) {
            _converters = converters;
        }
        _cells.clear();
        _anyUnindexable = false;
        _depth = 1;
        _insidePreserved = false;
        placeMembers(Outline.ROOT, Verdict.NO_COLUMN, row);
        return _anyUnindexable;
    }

    /** {@code around} is the verdict on the JSON or MAP column's value that the object lies in, or else NO_COLUMN. */
    private void placeMembers(int object, Verdict around, GenericRow row) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            if (_outline.isGone(member)) {
                continue;
            }
            Verdict verdict = judge(member, around, row);
            if (_outline.isOpenObject(member) && !verdict.is(Verdict.MOVED)) {
                _outline.decide(member, Verdict.SPLIT);
                placeInside(member, verdict, row);
            } else {
                _outline.decide(member, verdict);
                _anyUnindexable |= verdict.is(Verdict.UNINDEXABLE);
            }
        }
    }

    private void placeInside(int object, Verdict around, GenericRow row) {
        boolean wasInsidePreserved = _insidePreserved;
        Column column = _outline.state(object).column();
        _insidePreserved |= column != null && column.keepsMembers() && around != Verdict.NO_COLUMN;
        if (_spellings != null) {
            _spellings.enter(_depth, _outline.state(object).node());
        }
        _depth++;
        placeMembers(object, around, row);
        _depth--;
        _insidePreserved = wasInsidePreserved;
    }

    private Verdict judge(int member, Verdict around, GenericRow row) {
        PathState state = _outline.state(member);
        if (movesByKey(member, state)) {
            Verdict moved = _insidePreserved ? null : state.movedAs(_outline.keyHas(member, JsonScanner.WATCHED));
            return moved == null ? Verdict.HAZARD : moved;
        }
        Column column = state.column();
        Verdict verdict = around;
        if (column != null && RepeatedPaths.isCandidate(_outline, member, _depth, column)) {
            verdict = judgeAtColumn(member, column, around, row);
        } else if (column != null
                && column.takesDepth(_depth)
                && _cells.member(column) == Outline.NONE
                && !_repeatedPaths.isContested(column)) {
            // It is an object, whose members go their own ways.
            _cells.set(column, member, Fit.MISFIT);
        } else if (state.skipsStorage() && around == Verdict.NO_COLUMN && !_outline.isNonEmptyObject(member)) {
            return Verdict.SKIPPED;
        }
        if (!_outline.valueHas(member, JsonScanner.HAZARD) || _outline.isOpenObject(member)) {
            return verdict;
        }
        // A converted value cannot harm a JSON index, so only a value that is stored as JSON needs to move.
        boolean isStoredAsJson = verdict.is(Verdict.INDEXABLE | Verdict.UNINDEXABLE)
                || around != Verdict.NO_COLUMN
                || (column != null && isWrittenAsJson(_outline, member, column));
        return isStoredAsJson ? Verdict.HAZARD : verdict;
    }

    private boolean movesByKey(int member, PathState state) {
        if (_insidePreserved) {
            return _outline.keyHas(member, JsonScanner.HAZARD);
        }
        return state.isUnindexed() || _outline.keyHas(member, JsonScanner.WATCHED | JsonScanner.HAZARD);
    }

    /** Whether the column holds the member's own JSON, if it fits exactly. */
    static boolean isWrittenAsJson(Outline outline, int member, Column column) {
        return column.isJson()
                || (column.isPreservedText() && (outline.kind(member) == '{' || outline.kind(member) == '['));
    }

    private Verdict judgeAtColumn(int member, Column column, Verdict around, GenericRow row) {
        boolean contested = _repeatedPaths.isContested(column);
        Verdict verdict = Verdict.CONTESTED;
        if (_outline.kind(member) == 'n') {
            verdict = Verdict.NULL;
        } else if (isNullMarker(member, column)) {
            verdict = Verdict.NULL_MARKER;
        } else if (!contested || _repeatedPaths.chosen(column) == member) {
            verdict = judgeFit(offer(member, column, row), column);
        }
        if (around != Verdict.NO_COLUMN) {
            // The column has a copy. The value itself stays with the one around it.
            return around;
        }
        if (contested) {
            return Verdict.CONTESTED;
        }
        boolean departs = _spellings != null && verdict == Verdict.EXACT && !_spellings.isUsual(column, _depth);
        return departs ? keepSpelling(member) : verdict;
    }

    /** Restore merges a column's object into the one that the extras hold, so an object needs no second copy. */
    private Verdict keepSpelling(int member) {
        if (_outline.kind(member) != '{') {
            return Verdict.RESPELT;
        }
        _outline.addFlags(member, Outline.RESPELT);
        _anyUnindexable = true;
        return Verdict.EXACT;
    }

    private static Verdict judgeFit(Fit fit, Column column) {
        if (fit == Fit.MISFIT) {
            return Verdict.MISFIT;
        }
        if (column.isDoubleIngested()) {
            return Verdict.DOUBLE_INGESTED;
        }
        if (fit == Fit.EXACT) {
            return column.isDerived() ? Verdict.DERIVED : Verdict.EXACT;
        }
        return column.isLossy() && !column.isDerived() ? Verdict.LOSSY : Verdict.CONVERTED;
    }

    private boolean isNullMarker(int member, Column column) {
        Set<String> markers = column.nullMarkers();
        return markers != null
                && _outline.kind(member) == '"'
                && markers.contains(
                        JsonText.decode(_outline.bytes(), _outline.valueStart(member), _outline.end(member)));
    }

    private Fit offer(int member, Column column, GenericRow row) {
        return _cells.set(
                column, member, column.takesObjects() ? offerWhole(member, column, row) : put(member, column, row));
    }

    private Fit put(int member, Column column, GenericRow row) {
        Object result = convert(member, column);
        if (result != null) {
            row.putValue(column.name(), Converted.value(result));
        }
        Fit fit = Converted.fit(result);
        return column.takesForNull(Converted.value(result)) ? fit.worse(Fit.CONVERTED) : fit;
    }

    private Fit offerWhole(int member, Column column, GenericRow row) {
        if (column.isMap()) {
            return offerMap(member, column, row);
        }
        if (!isWrittenAsJson(_outline, member, column)) {
            Fit fit = put(member, column, row);
            // Restore would take such a text for the object or the array that it spells.
            return JsonText.isContainer(String.valueOf(row.getValue(column.name()))) ? fit.worse(Fit.CONVERTED) : fit;
        }
        if (column.timeRange() != null && column.isPreservedText()) {
            // An object or an array is no time, and would stop the segment from being sealed.
            return Fit.MISFIT;
        }
        if (_outline.end(member) - _outline.valueStart(member) <= column.maxLength()
                || _writer.value(member).toString().length() <= column.maxLength()) {
            return Fit.EXACT;
        }
        if (column.isJson()) {
            return Fit.MISFIT;
        }
        row.putValue(column.name(), StoredText.cut(_writer.value(member).toString(), column.maxLength()));
        return Fit.APPROXIMATE;
    }

    private Fit offerMap(int object, Column column, GenericRow row) {
        Map<String, Object> map = new LinkedHashMap<>();
        Fit fit = _outline.kind(object) == '{' ? Fit.EXACT : Fit.MISFIT;
        for (Members members = _outline.membersOf(object); fit != Fit.MISFIT && members.next(); ) {
            int member = members.current();
            if (!_outline.isGone(member) && !movesByKey(member, _outline.state(member))) {
                Object result = convert(member, column);
                map.put(_outline.key(member), Converted.value(result));
                fit = fit.worse(Converted.fit(result));
            }
        }
        if (NullMaps.meansNull(map)) {
            return Fit.MISFIT;
        }
        if (fit != Fit.MISFIT) {
            row.putValue(column.name(), map);
        }
        return fit;
    }

    private @Nullable Object convert(int member, Column column) {
        Converter converter = _converters[column.index()];
        int flags = _outline.flags(member);
        // Only an object can have lost a member, and only a STRING takes a value that has an object in it.
        if (_outline.isOpen(member) && column.valueType() == DataType.STRING) {
            JsonBuffer lessDropped = _writer.value(member);
            return converter.convert(lessDropped.bytes(), 0, lessDropped.size(), flags);
        }
        return converter.convert(_outline.bytes(), _outline.valueStart(member), _outline.end(member), flags);
    }
}
