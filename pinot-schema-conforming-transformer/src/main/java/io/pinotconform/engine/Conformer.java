package io.pinotconform.engine;

import com.google.common.collect.Lists;
import io.pinotconform.config.Internal;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.RecordsPath;
import io.pinotconform.config.internal.ReshapeOptions;
import io.pinotconform.engine.internal.column.ValueWriter;
import io.pinotconform.engine.internal.framing.DecodedEnvelope;
import io.pinotconform.engine.internal.framing.EnvelopeSplitter;
import io.pinotconform.engine.internal.framing.FileRecords;
import io.pinotconform.engine.internal.framing.MessageRepair;
import io.pinotconform.engine.internal.framing.MessageRows;
import io.pinotconform.engine.internal.framing.MessageSplitter;
import io.pinotconform.engine.internal.framing.Rejection;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.record.RecordEngine;
import io.pinotconform.engine.internal.record.RefusedRecordException;
import io.pinotconform.engine.internal.record.ScannedRecord;
import io.pinotconform.engine.internal.record.StandInTimes;
import io.pinotconform.engine.internal.reshape.TextLine;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonText;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Turns messages, decoded rows and files into rows that fit the table. It reuses its buffers, so it belongs to one
 * thread.
 *
 * <p>Several rows come back as Pinot expects them, under {@link GenericRow#MULTIPLE_RECORDS_KEY}, and none as
 * {@link GenericRow#SKIP_RECORD_KEY}. A rejected record becomes a row of the reject column if the table has one. If
 * not, it is left out, and a {@link RejectedRecordException} is thrown where that leaves no row.
 */
public final class Conformer {
    private static final int KEY_SLOTS = 1 << 10;

    private final Plan _plan;
    private final StandInTimes _times;
    private final RecordEngine _engine;
    private final RowMaker _rows;
    private final boolean _splits;
    private final @Nullable RecordsPath _recordsPath;
    private final @Nullable EnvelopeSplitter _splitter;
    private final ValueWriter _decodedRows = new ValueWriter(BlockOptions.MAX_DEPTH_LIMIT + 1, KEY_SLOTS);

    Conformer(Plan plan, ConformListener listener, boolean storesRejects, boolean splits) {
        _splits = splits;
        _recordsPath = splits ? plan.layout().config().recordsPath() : null;
        _plan = plan;
        _times = new StandInTimes(plan);
        _engine = new RecordEngine(plan, _decodedRows.nonJsonValues(), _times);
        _splitter = _recordsPath == null ? null : new EnvelopeSplitter(_recordsPath, _engine);
        _rows = new RowMaker(plan, listener, _engine, _times, storesRejects);
    }

    /** Replaces the row's content with a message: one object, an array of them, or several in a row. */
    public GenericRow conform(byte[] message, int offset, int length, GenericRow row) {
        int end = offset + length;
        int text = JsonText.startsWithByteOrderMark(message, offset, end) ? offset + 3 : offset;
        int start = JsonText.skipSpace(message, text, end);
        GenericRow other = _engine.readsLines() && start < end && message[start] != '{'
                ? conformLine(message, text, end, row)
                : null;
        other = other != null || _splitter == null ? other : conformSplit(_splitter, message, offset, start, end, row);
        if (other != null) {
            return other;
        }
        boolean isArray = start < end && message[start] == '[';
        List<int[]> records;
        try {
            ScannedRecord first = isArray ? null : _engine.scan(message, start, end);
            if (first != null && JsonText.skipSpace(message, first.end(), end) == end) {
                return _rows.fill(first, row);
            }
            _rows.forgetLast();
            records = new MessageSplitter(_plan.limits().maxExpandedBytes()).split(message, start, end);
        } catch (BadJsonException fault) {
            records = new MessageSplitter(_plan.limits().maxExpandedBytes()).splitDespite(fault, message, start, end);
            byte[] repaired = records.size() < 2 && _engine.repairs() ? MessageRepair.of(message, start, end) : null;
            if (repaired != null) {
                _rows.countRepair();
                return conform(repaired, 0, repaired.length, row);
            }
            if (records.size() < 2) {
                return _rows.reject(_rows.rejection(fault, message, offset, offset, end, 0), row);
            }
        }
        records = _engine.repairs() ? MessageRepair.lessTrailingComma(records) : records;
        return conformEach(records, row, range -> conformPart(message, offset, range[0], range[1]));
    }

    /** Conforms, in place, a row that another decoder or reader made. All its fields count as the record's. */
    public GenericRow conform(GenericRow decoded) {
        if (Boolean.TRUE.equals(decoded.getValue(GenericRow.SKIP_RECORD_KEY))) {
            return MessageRows.put(decoded, List.of());
        }
        Object several = decoded.getValue(GenericRow.MULTIPLE_RECORDS_KEY);
        if (several instanceof Collection
                && ((Collection<?>) several).stream().allMatch(GenericRow.class::isInstance)) {
            return conformEach((Collection<?>) several, decoded, each -> conformOrSplit((GenericRow) each));
        }
        return conformOrSplit(decoded);
    }

    private GenericRow conformOrSplit(GenericRow decoded) {
        List<Supplier<GenericRow>> records = split(decoded);
        return records == null ? conformRecord(decoded) : conformEach(records, decoded, Supplier::get);
    }

    /**
     * The records that {@code recordsPath} finds in a decoded row, or null if the row is a record as it is. Each makes
     * a new row when it is called, or throws a {@link RejectedRecordException}.
     */
    @Internal
    public @Nullable List<Supplier<GenericRow>> split(GenericRow decoded) {
        if (_recordsPath == null) {
            return null;
        }
        List<DecodedEnvelope.Element> elements;
        try {
            elements = DecodedEnvelope.split(
                    _recordsPath, decoded.getFieldToValueMap(), _plan.limits().maxExpandedBytes());
        } catch (BadJsonException fault) {
            List<Object> message = List.of(new HashMap<>(decoded.getFieldToValueMap()));
            return List.of(() -> rejectValues(fault, message));
        }
        return elements == null ? null : Lists.transform(elements, element -> () -> conformElement(element));
    }

    private GenericRow conformElement(DecodedEnvelope.Element element) {
        Map<String, Object> record = element.joined();
        if (!element.isObject()) {
            return rejectValues(
                    RefusedRecordException.notAnObject(0),
                    record.isEmpty()
                            ? Collections.singletonList(element.value())
                            : Arrays.asList(element.value(), record));
        }
        GenericRow row = new GenericRow();
        record.forEach(row::putValue);
        return conformRecord(row);
    }

    /** The reject's text has a line for each value. */
    private GenericRow rejectValues(BadJsonException fault, List<?> values) {
        JsonBuffer text = new JsonBuffer();
        try {
            for (Object value : values) {
                JsonBuffer json = _decodedRows.write(value);
                text.appendJson(text.size() == 0 ? "" : "\n");
                text.append(json.bytes(), 0, json.size());
            }
        } catch (BadJsonException tooDeep) {
            return _rows.reject(new Rejection(tooDeep, 0, 0, new byte[0], false, _rows.dropRules()), new GenericRow());
        }
        return _rows.reject(_rows.rejection(fault, text.bytes(), 0, 0, text.size(), 0), new GenericRow());
    }

    /** Accounts for a message that another decoder could not read, as for any other reject. */
    @Internal
    public GenericRow rejectUndecodable(byte[] message, int offset, int length, GenericRow row) {
        BadJsonException fault = new RefusedRecordException(
                RejectReason.UNDECODABLE,
                "The delegate could not decode the message",
                "Check the producer's format and schema against the delegate's.");
        return _rows.reject(_rows.rejection(fault, message, offset, offset, offset + length, 0), row);
    }

    /** Reads JSON Lines, a JSON array or pretty-printed objects, in UTF-8. The stream works with this conformer. */
    public RecordStream read(InputStream in) {
        return new RecordStream(
                new FileRecords(in, _engine, _rows.dropRules(), _plan.layout().config(), _splits), _rows);
    }

    /**
     * Begins a pass over a batch. A row without a time gets the {@link #latestTime} as its stand-in. Before there is
     * one it gets what {@code firstTime} gives, or the clock's time if that is null.
     */
    @Internal
    public void startBatch(Supplier<@Nullable Object> firstTime) {
        _times.startBatch(firstTime);
    }

    /** From now on, a record on which the table's functions would fail is rejected, and costs only itself. */
    @Internal
    public void startStream() {
        _rows.startStream();
    }

    /** The latest value that a record gave the table's time column, or null. */
    @Internal
    public @Nullable Object latestTime() {
        return _times.latest();
    }

    /** The paths that transform functions and filters read, other than columns. */
    @Internal
    public List<String> sourceFields() {
        return List.copyOf(_plan.sourceFields());
    }

    /** Where each value of the last record went; empty if it was rejected. Its bytes must still be unchanged. */
    public List<Placement> explain() {
        return _rows.explainLast();
    }

    /** Conforms one decoded record in place. Unlike {@link #conform(GenericRow)}, it takes control keys for data. */
    @Internal
    public GenericRow conformRecord(GenericRow row) {
        Map<String, Object> sources = scalarSources(row);
        JsonBuffer json;
        try {
            json = _decodedRows.write(row.getFieldToValueMap());
        } catch (BadJsonException fault) {
            return _rows.reject(new Rejection(fault, 0, 0, new byte[0], false, _rows.dropRules()), row);
        }
        try {
            return _rows.fill(_engine.scan(json.bytes(), 0, json.size()), row, sources);
        } catch (BadJsonException fault) {
            return _rows.reject(_rows.rejection(fault, json.bytes(), 0, 0, json.size(), 0), row);
        }
    }

    /** JSON has no form for bytes or times, so functions get these fields as the other decoder made them. */
    private Map<String, Object> scalarSources(GenericRow row) {
        if (_plan.sourceFields().isEmpty()) {
            return Map.of();
        }
        Map<String, Object> sources = new HashMap<>();
        for (String field : _plan.sourceFields()) {
            Object value = row.getValue(field);
            if ((value instanceof byte[] || value instanceof Comparable) && !mayBeReshaped(field, value)) {
                sources.put(field, value);
            }
        }
        return sources;
    }

    private boolean mayBeReshaped(String field, Object value) {
        ReshapeOptions options = _plan.layout().config().reshape();
        return options.isOn() && (value instanceof CharSequence || options.hashes(field));
    }

    /** Null if the message is not text. */
    private @Nullable GenericRow conformLine(byte[] message, int from, int to, GenericRow row) {
        try {
            byte[] record = TextLine.wrap(message, from, to);
            return record == null ? null : conformRange(record, 0, 0, record.length, row);
        } catch (BadJsonException fault) {
            return _rows.reject(_rows.rejection(fault, message, from, from, to, 0), row);
        }
    }

    /** Null if the range has no array on {@code recordsPath}, or is broken around it. */
    private @Nullable GenericRow conformSplit(
            EnvelopeSplitter splitter, byte[] in, int origin, int start, int end, GenericRow row) {
        _rows.forgetLast();
        List<byte[]> records;
        try {
            records = splitter.split(in, start, end, _plan.limits().maxExpandedBytes());
        } catch (BadJsonException fault) {
            return _rows.reject(_rows.rejection(fault, in, origin, start, end, 0), row);
        }
        if (records != null && splitter.passedTrailingComma()) {
            _rows.countRepair();
        }
        return records == null
                ? null
                : conformEach(records, row, record -> conformRange(record, 0, 0, record.length, new GenericRow()));
    }

    /** One of the several values of a message. */
    private GenericRow conformPart(byte[] in, int origin, int start, int end) {
        GenericRow row = new GenericRow();
        GenericRow split = _splitter == null ? null : conformSplit(_splitter, in, origin, start, end, row);
        return split == null ? conformRange(in, origin, start, end, row) : split;
    }

    private GenericRow conformRange(byte[] in, int origin, int start, int end, GenericRow row) {
        try {
            return _rows.fill(_engine.scanAll(in, start, end), row);
        } catch (BadJsonException fault) {
            ScannedRecord repaired = _engine.scanRepaired(in, start, end, true);
            if (repaired != null) {
                _rows.countRepair();
                return conformRange(repaired.bytes(), 0, 0, repaired.end(), row);
            }
            return _rows.reject(_rows.rejection(fault, in, origin, start, end, 0), row);
        }
    }

    private static <T> GenericRow conformEach(
            Collection<T> records, GenericRow around, Function<T, GenericRow> conform) {
        try {
            return MessageRows.put(around, rowsOf(records, conform));
        } catch (RejectedRecordException e) {
            around.clear();
            throw e;
        }
    }

    /** The rows of several records. A reject costs only itself, and the first is thrown if no row is left. */
    @Internal
    public static <T> List<GenericRow> rowsOf(Collection<T> records, Function<T, GenericRow> conform) {
        List<GenericRow> rows = new ArrayList<>(records.size());
        RejectedRecordException firstReject = null;
        for (T record : records) {
            try {
                MessageRows.addTo(rows, conform.apply(record));
            } catch (RejectedRecordException e) {
                firstReject = firstReject == null ? e : firstReject;
            }
        }
        if (rows.isEmpty() && firstReject != null) {
            throw firstReject;
        }
        return rows;
    }
}
