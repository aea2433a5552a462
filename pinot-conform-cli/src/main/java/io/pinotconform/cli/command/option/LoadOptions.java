package io.pinotconform.cli.command.option;

import com.google.common.primitives.Ints;
import io.pinotconform.cli.load.LoadSettings;
import io.pinotconform.cli.load.RejectLimit;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that decide which records become rows, and how the rows are split into segments. */
public final class LoadOptions {
    @Option(
            names = "--max-rejects",
            paramLabel = "N|N%",
            converter = Limit.class,
            description = "The rejects to allow: a count, or a percentage of the records. Default: 0.")
    private RejectLimit _maxRejects = RejectLimit.NONE;

    @Option(
            names = "--dedupe",
            paramLabel = "first|last",
            description = "Keep one record of this load for each primary key.")
    private LoadSettings.@Nullable Keep _dedupe;

    @Option(
            names = "--rows-per-segment",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most rows in a segment. Default: " + LoadSettings.DEFAULT_ROWS_PER_SEGMENT + ".")
    private int _rowsPerSegment = LoadSettings.DEFAULT_ROWS_PER_SEGMENT;

    @Option(
            names = "--segment-mb",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most megabytes of JSON in a segment. Default: what the heap allows.")
    private @Nullable Integer _segmentMegabytes;

    public LoadSettings settings() {
        return new LoadSettings(_maxRejects, _dedupe, _rowsPerSegment, _segmentMegabytes);
    }

    static final class Limit implements ITypeConverter<RejectLimit> {
        @Override
        public RejectLimit convert(String text) {
            if (text.matches("\\d+|\\d*\\.?\\d+ ?%")) {
                RejectLimit limit =
                        new RejectLimit(new BigDecimal(text.replace("%", "").strip()), text.endsWith("%"));
                if (!limit.isPercentage() || limit.amount().compareTo(BigDecimal.valueOf(100)) <= 0) {
                    return limit;
                }
            }
            throw new TypeConversionException("write a count such as 100, or a percentage up to 100% such as 0.5%");
        }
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
