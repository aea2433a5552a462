package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.plan.PathNode;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.json.Decimal;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.nio.charset.StandardCharsets;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.readers.GenericRow;

/**
 * Fills the merged text index from a placed outline, which must list all members. What is dropped or unindexable never
 * reaches it. It belongs to one thread.
 */
final class TextIndexer {
    private static final int KEY_TRAITS = JsonScanner.ESCAPED | JsonScanner.HAZARD;

    private final Column _column;
    private final Outline _outline;
    private final OutlineWriter _writer;
    private final Cells _cells;
    private final HeapGuard _heapGuard;
    private final TextDocuments _documents;
    private final boolean _indexesExtras;
    private final JsonScanner _elements = new JsonScanner(JsonScanner.MAX_DEPTH);
    private final JsonBuffer _compact = new JsonBuffer();
    private final Decimal _number = new Decimal();

    TextIndexer(Plan plan, Column column, Outline outline, OutlineWriter writer, Cells cells) {
        BlockOptions config = plan.layout().config();
        _column = column;
        _outline = outline;
        _writer = writer;
        _cells = cells;
        boolean consuming = plan.layout().tableConfig().getTableType() == TableType.REALTIME;
        _heapGuard = new HeapGuard(plan, outline);
        _documents = new TextDocuments(config.textIndex(), column, consuming, _heapGuard);
        _indexesExtras = config.storage().enableIndexableExtras();
    }

    void fill(GenericRow row) {
        _heapGuard.countValues();
        try {
            addMembers(Outline.ROOT, "", 0, false);
            if (!_documents.isEmpty()) {
                row.putValue(_column.name(), _documents.toValue());
            }
        } finally {
            _documents.clear();
        }
    }

    private void addMembers(int object, String prefix, int prefixFlags, boolean insidePreserved) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            PathNode node = _outline.state(member).node();
            if (!isSearched(member) || (node == null ? !_documents.hasRoomFor(prefix) : node.isKeptFromTextIndex())) {
                continue;
            }
            boolean preserved = insidePreserved || (node != null && node.isPreserved());
            int flags = prefixFlags | (_outline.flags(member) >> Outline.KEY_FLAGS_SHIFT & KEY_TRAITS);
            if (_outline.kind(member) == '{') {
                addMembers(member, prefix + _outline.key(member) + ".", flags, preserved);
                continue;
            }
            Column column = _outline.state(member).column();
            if (!preserved && column != null && _cells.member(column) == member) {
                addValue(member, column.name(), flags);
            } else if (preserved || _indexesExtras) {
                addValue(member, prefix.isEmpty() ? _outline.key(member) : prefix.concat(_outline.key(member)), flags);
            }
        }
    }

    private boolean isSearched(int member) {
        return !_outline.isGone(member)
                && _outline.verdict(member) != Verdict.NULL_MARKER
                && _outline.kind(member) != 'n'
                && !_outline.keyHas(member, JsonScanner.WATCHED)
                && !_outline.state(member).isUnindexed();
    }

    private void addValue(int member, String key, int keyFlags) {
        if (!_documents.takesKey(key)) {
            return;
        }
        int flags = _outline.flags(member);
        byte kind = _outline.kind(member);
        if (kind == '[') {
            addArray(member, key, keyFlags);
            return;
        }
        byte[] in = _outline.bytes();
        int from = _outline.valueStart(member);
        int to = _outline.end(member);
        String value = kind == '"' ? JsonText.decode(in, from, to, flags) : scalarOrJson(in, from, to);
        if (!_documents.looksBinary(value)) {
            _documents.add(key, value, keyFlags | flags);
        }
    }

    /** The whole array is one document and each element another, all as JSON. */
    private void addArray(int member, String key, int keyFlags) {
        JsonBuffer array = _writer.value(member);
        if (_outline.valueHas(member, JsonScanner.ESCAPED)) {
            _compact.clear().appendCompact(array.bytes(), 0, array.size(), true);
            array = _compact;
        }
        _documents.add(key, array.toString(), keyFlags);
        _elements.reset(array.bytes(), array.size());
        for (int p = _elements.at(1) == ']' ? -1 : 1; p >= 0; ) {
            int end = _elements.skipValue(p, 1);
            _documents.add(key, scalarOrJson(array.bytes(), p, end), keyFlags);
            p = _elements.nextItem(end, ']');
        }
    }

    /** A decimal is spelt as Java spells its double, so that searches written for the built-in still match. */
    private String scalarOrJson(byte[] in, int from, int to) {
        boolean isNumber = in[from] == '-' || JsonText.isDigit(in[from]);
        if (to - from == 2 && in[from] == '-' && in[from + 1] == '0') {
            return "0";
        }
        for (int p = from; isNumber && p < to; p++) {
            if ((in[p] == '.' || (in[p] | ' ') == 'e') && _number.parse(in, from, to)) {
                return Double.toString(_number.doubleValue());
            }
        }
        return isNumber ? JsonText.ascii(in, from, to) : new String(in, from, to - from, StandardCharsets.UTF_8);
    }
}
