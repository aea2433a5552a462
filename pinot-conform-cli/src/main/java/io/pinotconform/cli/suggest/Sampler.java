package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.count;

import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.input.Problem;
import io.pinotconform.cli.input.Records;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.engine.ConformPlan;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the first records of each input, or all of them, and passes over broken ones. */
public final class Sampler {
    public static final long DEFAULT_RECORDS = 100_000;

    public interface Sink {
        /** {@code cellsAreText} says that the record is a row of a text table, whose cells have no types. */
        void accept(byte[] json, boolean cellsAreText) throws IOException;
    }

    private Sampler() {}

    /** Fails if there is no record. */
    public static Profile profile(List<Input> inputs, long limit, Console console) throws IOException {
        Profiler profiler = new Profiler();
        read(inputs, null, limit, profiler::add, console);
        return profiler.finish();
    }

    /** The inputs share the limit, and what a short one leaves goes to those after it. Fails if there is no record. */
    public static void read(List<Input> inputs, @Nullable ConformPlan plan, long limit, Sink sink, Console console)
            throws IOException {
        long taken = 0;
        long broken = 0;
        String firstBroken = "";
        boolean stoppedEarly = false;
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            long until = taken + Math.max(1, (limit - taken) / (inputs.size() - i));
            boolean cellsAreText = input.hasTextCells();
            try (Records records = input.open(plan)) {
                while (records.next()) {
                    if (taken == until) {
                        stoppedEarly = true;
                        break;
                    }
                    Problem problem = records.problem();
                    if (problem == null) {
                        sink.accept(records.json(), cellsAreText);
                        taken++;
                    } else if (broken++ == 0) {
                        firstBroken =
                                " The first is " + input.name() + ", line " + records.line() + ": " + problem.message();
                    }
                }
            }
        }
        String passedOver = broken == 0 ? "" : " Passed over " + count(broken, "broken record") + "." + firstBroken;
        if (taken == 0) {
            throw new Failure("The input has no records to look at." + passedOver);
        }
        console.note("Looked at " + (stoppedEarly ? "a sample of " : "") + count(taken, "record") + "." + passedOver);
    }
}
