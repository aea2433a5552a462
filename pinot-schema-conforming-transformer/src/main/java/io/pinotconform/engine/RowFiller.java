package io.pinotconform.engine;

import org.apache.pinot.spi.data.readers.GenericRow;

/** Puts a placed record into a row: its columns, its extras, and what transform functions read. One thread's. */
final class RowFiller {
    private static final int EMPTY_OBJECT_BYTES = 2;

    private final ConformPlan _plan;
    private final Outline _outline;
    private final OutlineWriter _writer;
    private final Cells _cells;
    private final ConformListener _listener;

    RowFiller(ConformPlan plan, Outline outline, OutlineWriter writer, Cells cells, ConformListener listener) {
        _plan = plan;
        _outline = outline;
        _writer = writer;
        _cells = cells;
        _listener = listener;
    }

    void fill(GenericRow row, boolean mayHaveUnindexable) {
        row.clear();
        for (Column column : _plan.columns()) {
            int member = _cells.member(column);
            if (member == Outline.NONE) {
                continue;
            }
            if (_cells.fit(column) == Fit.MISFIT) {
                _listener.misfit(column.name());
            } else if (!column.isJson()) {
                row.putValue(column.name(), _cells.take(column));
            } else if (!_outline.verdict(member).is(Verdict.MOVED)) {
                putJson(row, column, _writer.columnValue(member));
            }
        }
        putExtras(row, mayHaveUnindexable);
        if (!_plan.sourceFields().isEmpty()) {
            putSourceFields(row, Outline.ROOT);
        }
    }

    private void putExtras(GenericRow row, boolean mayHaveUnindexable) {
        Column indexable = _plan.indexableExtras();
        Column unindexable = _plan.unindexableExtras();
        int indexableBytes = 0;
        int unindexableBytes = 0;
        if (indexable != null) {
            JsonBuffer json =
                    _writer.extras(unindexable == null ? Verdict.INDEXABLE | Verdict.UNINDEXABLE : Verdict.INDEXABLE);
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

    private static void putJson(GenericRow row, Column column, JsonBuffer json) {
        Object value;
        if (column.isSource() && column.isJson()) {
            value = JsonViews.ofColumn(json.toString());
        } else if (json.size() == EMPTY_OBJECT_BYTES && json.bytes()[0] == '{') {
            value = StoredJson.EMPTY_OBJECT;
        } else {
            value = new StoredJson(json.toString());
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
