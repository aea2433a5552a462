package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.count;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.input.Problem;
import io.pinotconform.cli.input.Records;
import io.pinotconform.cli.output.Console;
import io.pinotconform.engine.ConformPlan;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** Reads the first records of each input, or all of them, and passes over broken ones. */
public final class Sampler {
    public static final long DEFAULT_RECORDS = 100_000;

    public interface Sink {
        /** {@code cellsAreText} says that the record is a row of a text table, whose cells have no types. */
        void accept(byte[] json, boolean cellsAreText) throws IOException;
    }

    /** Sees each record and each problem. */
    interface Visitor {
        void visit(Input input, Records at) throws IOException;
    }

    /** What a reading came to. {@code firstBroken} is a sentence, or empty. */
    record Tally(long taken, boolean stoppedEarly, long broken, String firstBroken) {
        /** Fails if there was no record, and adds the hint to that error. */
        void report(String hint, Console console) {
            String passedOver = broken == 0 ? "" : " Passed over " + count(broken, "broken record") + "." + firstBroken;
            if (taken == 0) {
                throw new Failure("The input has no records to look at." + passedOver + hint);
            }
            console.note(
                    "Looked at " + (stoppedEarly ? "a sample of " : "") + count(taken, "record") + "." + passedOver);
        }
    }

    private Sampler() {}

    /** Reads as the table would. Fails if there is no record. */
    public static void read(List<Input> inputs, ConformPlan plan, long limit, Sink sink, Console console)
            throws IOException {
        visit(inputs, input -> input.open(plan), limit, (input, at) -> {
                    if (at.problem() == null) {
                        sink.accept(at.json(), input.hasTextCells());
                    }
                })
                .report("", console);
    }

    /** The inputs share the limit, and what a short one leaves goes to those after it. */
    static Tally visit(List<Input> inputs, Function<Input, Records> opener, long limit, Visitor visitor)
            throws IOException {
        long taken = 0;
        long broken = 0;
        String firstBroken = "";
        boolean stoppedEarly = false;
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            long until = taken + Math.max(1, (limit - taken) / (inputs.size() - i));
            try (Records records = opener.apply(input)) {
                while (records.next()) {
                    if (taken == until) {
                        stoppedEarly = true;
                        break;
                    }
                    visitor.visit(input, records);
                    Problem problem = records.problem();
                    if (problem == null) {
                        taken++;
                    } else if (broken++ == 0) {
                        firstBroken =
                                " The first is " + input.name() + ", line " + records.line() + ": " + problem.message();
                    }
                }
            }
        }
        return new Tally(taken, stoppedEarly, broken, firstBroken);
    }
}
