package io.pinotconform.engine;

import java.util.Arrays;
import java.util.List;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Completes the row of a placed record: its JSON columns, its extras, and what functions read. One thread's. */
final class RowFiller {
    private static final int EMPTY_OBJECT_BYTES = 2;

    private final ConformPlan _plan;
    private final Column[] _jsonColumns;
    private final @Nullable TextIndexer _textIndexer;
    private final Outline _outline;
    private final OutlineWriter _writer;
    private final Cells _cells;
    private final ConformListener _listener;
    private final StandInTimes _times;

    RowFiller(
            ConformPlan plan,
            Outline outline,
            OutlineWriter writer,
            Cells cells,
            ConformListener listener,
            StandInTimes times) {
        _times = times;
        _plan = plan;
        _jsonColumns = Arrays.stream(plan.columns())
                .filter(column -> column.isJson() || column.isPreservedText())
                .toArray(Column[]::new);
        Column textIndex = plan.mergedTextIndex();
        _textIndexer = textIndex == null ? null : new TextIndexer(plan, textIndex, outline, writer, cells);
        _outline = outline;
        _writer = writer;
        _cells = cells;
        _listener = listener;
    }

    void fill(GenericRow row, boolean mayHaveUnindexable) {
        for (Column column : _jsonColumns) {
            putJsonColumn(row, column);
        }
        if (_cells.anyMisfit()) {
            putMisfits(row);
        }
        if (_textIndexer != null) {
            _textIndexer.fill(row);
        }
        putExtras(row, mayHaveUnindexable);
        _plan.rowDefaults().addTo(row);
        if (!_times.takeTimeOf(row)) {
            _times.standIn(row, () -> _writer.value(Outline.ROOT).toString());
        }
        if (!_plan.sourceFields().isEmpty()) {
            putSourceFields(row, Outline.ROOT);
        }
    }

    private void putJsonColumn(GenericRow row, Column column) {
        int member = _cells.member(column);
        if (member == Outline.NONE
                || _cells.fit(column) != Fit.EXACT
                || !Placer.isWrittenAsJson(_outline, member, column)
                || _outline.verdict(member).is(Verdict.MOVED)) {
            return;
        }
        JsonBuffer json = _writer.columnValue(member);
        if (column.isJson()) {
            putJson(row, column, json);
        } else {
            // As text it is searched by its characters, so it has no needless escapes.
            JsonBuffer text = new JsonBuffer();
            text.appendCompact(json.bytes(), 0, json.size(), true);
            row.putValue(column.name(), text.toString());
        }
    }

    private void putMisfits(GenericRow row) {
        List<String> names = _cells.misfitColumns();
        names.forEach(_listener::misfit);
        FieldSpec column = _plan.layout().misfitColumns();
        if (column != null) {
            row.putValue(
                    column.getName(),
                    names.stream().limit(ValueReader.MAX_VALUES).toArray());
        }
    }

    private void putExtras(GenericRow row, boolean mayHaveUnindexable) {
        Column indexable = _plan.indexableExtras();
        Column unindexable = _plan.unindexableExtras();
        int indexableBytes = 0;
        int unindexableBytes = 0;
        if (indexable != null) {
            JsonBuffer json = _writer.extras(_plan.indexableEffects());
            indexableBytes = json.size();
            putJson(row, indexable, json);
        }
        if (unindexable != null && mayHaveUnindexable) {
            JsonBuffer json = _writer.extras(Verdict.UNINDEXABLE);
            if (json.size() > EMPTY_OBJECT_BYTES) {
                unindexableBytes = json.size();
                putJson(row, unindexable, json);
            }
        }
        _listener.conformed(indexableBytes, unindexableBytes);
    }

    private void putJson(GenericRow row, Column column, JsonBuffer json) {
        Object value;
        if (column.isSource() && column.isJson()) {
            value = JsonViews.ofColumn(json.toString());
        } else if (json.size() == EMPTY_OBJECT_BYTES && json.bytes()[0] == '{') {
            value = StoredJson.EMPTY_OBJECT;
        } else {
            boolean isAscii = !_outline.valueHas(Outline.ROOT, JsonScanner.NON_ASCII);
            value = new StoredJson(isAscii ? JsonText.ascii(json.bytes(), 0, json.size()) : json.toString());
        }
        row.putValue(column.name(), value);
    }

    /** A function that names a dropped path gets its value, so that it can filter on it or hash it. */
    private void putSourceFields(GenericRow row, int object) {
        for (int member = object + 1; member < _outline.next(object); member = _outline.next(member)) {
            PathNode node = _outline.state(member).node();
            if (node == null || _outline.verdict(member) == Verdict.SUPERSEDED) {
                continue;
            }
            String name = node.sourceField();
            if (name != null) {
                row.putValue(name, JsonViews.parse(_writer.value(member).toString()));
            }
            if (_outline.isOpenObject(member)) {
                putSourceFields(row, member);
            }
        }
    }
}
