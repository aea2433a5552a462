package io.pinotconform.cli.load;

import com.google.common.primitives.Ints;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that decide which records become rows, and how the rows are split into segments. */
public final class LoadOptions {
    private static final int DEFAULT_ROWS_PER_SEGMENT = 5_000_000;

    @Option(
            names = "--max-rejects",
            paramLabel = "N|N%",
            converter = RejectLimit.Converter.class,
            description = "The rejects to allow: a count, or a percentage of the records. Default: 0.")
    private RejectLimit _maxRejects = RejectLimit.NONE;

    @Option(
            names = "--dedupe",
            paramLabel = "first|last",
            description = "Keep one record of this load for each primary key.")
    private Duplicates.@Nullable Keep _dedupe;

    @Option(
            names = "--rows-per-segment",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most rows in a segment. Default: " + DEFAULT_ROWS_PER_SEGMENT + ".")
    private int _rowsPerSegment = DEFAULT_ROWS_PER_SEGMENT;

    @Option(
            names = "--segment-mb",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most megabytes of JSON in a segment. Default: what the heap allows.")
    private @Nullable Integer _segmentMegabytes;

    RejectLimit maxRejects() {
        return _maxRejects;
    }

    Duplicates.@Nullable Keep dedupe() {
        return _dedupe;
    }

    Sizing sizing() {
        Runtime runtime = Runtime.getRuntime();
        return Sizing.of(runtime.maxMemory(), runtime.availableProcessors(), _rowsPerSegment, _segmentMegabytes);
    }

    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            Integer number = Ints.tryParse(text);
            if (number == null || number < 1) {
                throw new TypeConversionException("write a whole number from 1 to " + Integer.MAX_VALUE);
            }
            return number;
        }
    }
}
