package io.pinotconform.cli.command.option;

import io.pinotconform.cli.suggest.ColumnChooser;
import io.pinotconform.cli.suggest.Sampler;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how much input is looked at, and how many columns may come of it. */
public final class SampleOptions {
    @Option(names = "--sample", paramLabel = "N", description = "How many records to read. Default: ${DEFAULT-VALUE}.")
    private long _sample = Sampler.DEFAULT_RECORDS;

    @Option(names = "--all", description = "Read every record.")
    private boolean _all;

    @Option(
            names = "--max-columns",
            paramLabel = "N",
            description = "The most columns that the table gets, besides the extras. Default: about "
                    + ColumnChooser.FEW_COLUMNS + ", or " + ColumnChooser.MAX_COLUMNS + " for flat records.")
    private @Nullable Integer _maxColumns;

    public long limit() {
        return _all ? Long.MAX_VALUE : positive("--sample", _sample);
    }

    /** Null unless it was given. */
    public @Nullable Integer maxColumns() {
        return _maxColumns == null ? null : (int) positive("--max-columns", _maxColumns);
    }

    private long positive(String option, long value) {
        if (value < 1) {
            throw new WrongCall(option + " must be 1 or more, not " + value + ".");
        }
        return value;
    }
}
