package io.pinotconform.cli.input;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reader of one format. */
interface RecordSource extends Closeable {
    /** A record's JSON, or else why its line is none. */
    @SuppressWarnings("ArrayRecordComponent")
    record Item(long line, byte[] json, @Nullable Problem problem, boolean isRepaired) {
        static Item of(long line, byte[] json) {
            return new Item(line, json, null, false);
        }

        static Item of(long line, Problem problem) {
            return new Item(line, new byte[0], problem, false);
        }
    }

    /** Null at the end. */
    @Nullable
    Item read() throws IOException;

    /** What the user should know about how the records so far were read. */
    default List<String> notes() {
        return List.of();
    }

    /** The share of the file that is read, from 0 to 1, for a reader that does not go through it in order. */
    default double progress() {
        return 1;
    }
}
