package io.pinotconform.compat;

import com.google.common.collect.MapMaker;
import java.io.IOException;
import java.util.Map;
import org.apache.pinot.segment.local.segment.index.forward.ForwardIndexType;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.IndexReaderFactory;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.column.ColumnIndexContainer;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.store.SegmentDirectory;
import org.jspecify.annotations.Nullable;

/**
 * Pinot's forward index, with its own readers, which also opens something for each column that a segment loads. Pinot
 * opens no index that its index map lacks, and shows no function the segment's folder. It relies on a plugin of higher
 * priority replacing a standard type, and on a column keeping the reader that was made for it.
 */
public final class NotedForwardIndex<T> extends ForwardIndexType {
    /** The type that {@code JSON_MATCH} asks for, if a column has no JSON index. */
    public static final String OTHER_JSON_INDEX = "composite_json_index";

    /** Gives null for a column that has nothing to open. */
    public interface Opener<T> {
        @Nullable
        T open(SegmentDirectory.Reader segment, FieldIndexConfigs indexes, ColumnMetadata column) throws IOException;
    }

    private final Opener<T> _opener;
    private final Map<Object, T> _notes = new MapMaker().weakKeys().makeMap();

    public NotedForwardIndex(Opener<T> opener) {
        _opener = opener;
    }

    // The superclass has the raw type.
    @SuppressWarnings("rawtypes")
    @Override
    protected IndexReaderFactory<ForwardIndexReader> createReaderFactory() {
        IndexReaderFactory<ForwardIndexReader> pinots = super.createReaderFactory();
        return (segment, indexes, column) -> {
            ForwardIndexReader reader = pinots.createIndexReader(segment, indexes, column);
            T note = reader == null ? null : _opener.open(segment, indexes, column);
            if (note != null) {
                _notes.put(reader, note);
            }
            return reader;
        };
    }

    public @Nullable T noteOf(ColumnIndexContainer column) {
        Object reader = column.getIndex(StandardIndexes.forward());
        return reader == null ? null : _notes.get(reader);
    }
}
