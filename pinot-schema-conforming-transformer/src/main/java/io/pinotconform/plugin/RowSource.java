package io.pinotconform.plugin;

import java.io.Closeable;
import java.io.IOException;
import org.apache.pinot.spi.data.readers.GenericRow;

/** One file's conformed rows, as {@link ConformingRecordReader} draws them. */
interface RowSource extends Closeable {
    boolean hasNext();

    GenericRow next(GenericRow reuse) throws IOException;

    void rewind() throws IOException;
}
