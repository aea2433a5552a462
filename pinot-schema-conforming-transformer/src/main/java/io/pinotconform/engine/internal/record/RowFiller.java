package io.pinotconform.engine.internal.record;

import com.google.common.base.Utf8;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.Fit;
import io.pinotconform.engine.internal.column.JsonViews;
import io.pinotconform.engine.internal.column.StoredJson;
import io.pinotconform.engine.internal.plan.PathNode;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.engine.internal.reshape.Shape;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.Arrays;
import java.util.List;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Completes the row of a placed record: its JSON columns, its extras, and what functions read. It belongs to one
 * thread.
 */
final class RowFiller {
    private static final int EMPTY_OBJECT_BYTES = 2;

    private final Plan _plan;
    private final Column[] _jsonColumns;
    private final @Nullable TextIndexer _textIndexer;
    private final Outline _outline;
    private final OutlineWriter _writer;
    private final Cells _cells;
    private final StandInTimes _times;

    RowFiller(Plan plan, Outline outline, OutlineWriter writer, Cells cells, StandInTimes times) {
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
    }

    FilledRow fill(GenericRow row, boolean mayHaveUnindexable, @Nullable Shape shape) {
        for (Column column : _jsonColumns) {
            putJsonColumn(row, column);
        }
        List<String> misfits = _cells.anyMisfit() ? putMisfits(row) : List.of();
        if (_textIndexer != null) {
            _textIndexer.fill(row);
        }
        int indexableBytes = putIndexable(row);
        int unindexableBytes = mayHaveUnindexable ? putUnindexable(row) : 0;
        int shapeBytes = shape == null ? 0 : putShape(row, shape);
        if (_plan.unindexableExtras() == null) {
            indexableBytes += shapeBytes;
        } else {
            unindexableBytes += shapeBytes;
        }
        _plan.rowDefaults().addTo(row);
        if (!_times.takeTimeOf(row)) {
            _times.standIn(row, () -> _writer.value(Outline.ROOT).toString());
        }
        if (!_plan.sourceFields().isEmpty()) {
            putSourceFields(row, Outline.ROOT);
        }
        return new FilledRow(misfits, indexableBytes, unindexableBytes);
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

    private List<String> putMisfits(GenericRow row) {
        List<String> names = _cells.misfitColumns();
        FieldSpec column = _plan.layout().misfitColumns();
        if (column != null) {
            row.putValue(
                    column.getName(), names.stream().limit(Column.MAX_VALUES).toArray());
        }
        return names;
    }

    /** Returns the bytes that the column got. */
    private int putIndexable(GenericRow row) {
        Column column = _plan.indexableExtras();
        if (column == null) {
            return 0;
        }
        JsonBuffer json = _writer.extras(_plan.indexableEffects());
        putJson(row, column, json);
        return json.size();
    }

    private int putUnindexable(GenericRow row) {
        Column column = _plan.unindexableExtras();
        JsonBuffer json = column == null ? null : _writer.extras(Verdict.UNINDEXABLE);
        if (column == null || json == null || json.size() == EMPTY_OBJECT_BYTES) {
            return 0;
        }
        putJson(row, column, json);
        return json.size();
    }

    /** A shape goes where the originals of converted values go, but never into a JSON index. Returns its bytes. */
    private int putShape(GenericRow row, Shape shape) {
        Column column = _plan.extrasFor(Verdict.CONVERTED);
        if (column == null || column.jsonIndex() != null) {
            return 0;
        }
        JsonBuffer record = _writer.value(Outline.ROOT);
        String stored = StoredShape.write(shape, record.bytes(), record.size());
        if (stored == null) {
            return 0;
        }
        Object extras = row.getValue(column.name());
        String before = JsonViews.isOurs(extras) ? String.valueOf(extras) : "{}";
        String json = StoredShape.addTo(before, stored);

        row.putValue(
                column.name(), column.isSource() && column.isJson() ? JsonViews.ofColumn(json) : new StoredJson(json));
        return json.length() - (extras == null ? 0 : before.length()) + Utf8.encodedLength(stored) - stored.length();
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

    /** A function that names a dropped path gets its value, so that it can filter on it or digest it. */
    private void putSourceFields(GenericRow row, int object) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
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
