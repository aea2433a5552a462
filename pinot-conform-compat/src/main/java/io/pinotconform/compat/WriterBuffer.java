package io.pinotconform.compat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Carries a row through the buffer of Pinot's segment writers. They run the pipeline in {@code collect}, write the
 * columns to Avro without their null flags, and run it again in {@code flush}. So a row enters the buffer with a line
 * before its extras that lists its null columns, and loses that line when it comes back.
 */
public final class WriterBuffer {
    private static final String NOTE = "$pinotConformNulls$";

    private final String _extras;
    private final boolean _isInWriter;
    private final boolean _isFilling;

    /** Make it where the pipeline is made. */
    public WriterBuffer(String extrasColumn) {
        _extras = extrasColumn;
        _isInWriter = CallStack.SEGMENT_WRITER.isCalling() || CallStack.FLINK_SINK.isCalling();
        _isFilling = _isInWriter && !CallStack.SEGMENT_BUILDER.isCalling();
    }

    /** The rows that go on in the place of these. */
    public List<GenericRow> send(List<GenericRow> rows) {
        return _isFilling
                ? rows.stream()
                        .map(row -> FollowedRow.of(row).whenArrived(this::addNote))
                        .collect(Collectors.toList())
                : rows;
    }

    /** For a row that cannot be replaced, and so cannot be followed. */
    public void sendInPlace() {
        if (_isFilling) {
            throw lostNulls("Use Pinot 1.4 or later");
        }
    }

    private void addNote(GenericRow row) {
        Object extras = row.getValue(_extras);
        if (!(extras instanceof String)) {
            throw lostNulls("Add the JSON column '" + _extras + "' to the schema");
        }
        row.putValue(_extras, NOTE + JsonUtils.objectToJsonNode(row.getNullValueFields()) + "\n" + extras);
    }

    /** Says whether the row comes from the buffer. If so, it is given the form that it would have in a segment. */
    public boolean receive(GenericRow row) {
        Object extras = _isInWriter && !_isFilling ? row.getValue(_extras) : null;
        if (!(extras instanceof String) || !((String) extras).startsWith(NOTE)) {
            return false;
        }
        String text = (String) extras;
        int end = text.indexOf('\n');
        try {
            JsonUtils.stringToJsonNode(text.substring(NOTE.length(), end))
                    .forEach(column -> row.addNullValueField(column.asText()));
        } catch (IOException | RuntimeException e) {
            throw lostNulls("Give '" + _extras + "' the type JSON and no maxLength");
        }
        row.putValue(_extras, text.substring(end + 1));
        return true;
    }

    private static IngestionStoppedError lostNulls(String fix) {
        return new IngestionStoppedError("The buffer of Pinot's segment writer would turn null columns into defaults. "
                + fix + ", or load the records with a batch job.");
    }
}
