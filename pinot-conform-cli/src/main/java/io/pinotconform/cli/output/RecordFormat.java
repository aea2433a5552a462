package io.pinotconform.cli.output;

import io.pinotconform.engine.internal.inspect.JsonRecords;
import java.io.IOException;
import java.io.Writer;

/** The ways to print restored records. */
public enum RecordFormat {
    /** One record a line. */
    JSON,
    JSON_ARRAY,
    CSV;

    /** Records as compact JSON, which can be gone through more than once. */
    public interface Source {
        void forEach(Sink sink) throws IOException;
    }

    public interface Sink {
        void accept(String record) throws IOException;
    }

    public void write(Source records, Writer out) throws IOException {
        switch (this) {
            case JSON ->
                records.forEach(record -> out.append(JsonRecords.asLine(record)).append('\n'));
            case JSON_ARRAY -> {
                boolean[] first = {true};
                out.append('[');
                records.forEach(record -> {
                    out.append(first[0] ? "\n" : ",\n").append(record);
                    first[0] = false;
                });
                out.append("\n]\n");
            }
            case CSV -> RecordCsv.write(records, out);
        }
    }
}
