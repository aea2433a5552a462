package io.pinotconform.cli.command;

import io.pinotconform.cli.command.option.InputOptions;
import io.pinotconform.cli.command.option.TableOptions;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.input.Problem;
import io.pinotconform.cli.input.Records;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.ResultFormat;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.Placement;
import io.pinotconform.engine.RejectedRecordException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "preview", description = "Shows where each value of the first records goes, and why.")
public final class PreviewCommand implements Callable<Integer> {
    private static final List<String> HEADINGS = List.of("path", "goes to", "why", "value");
    private static final int MAX_VALUE_LENGTH = 60;

    @Mixin
    private InputOptions _inputs;

    @Mixin
    private TableOptions _table;

    @Option(names = "--records", paramLabel = "N", description = "How many records to show. Default: ${DEFAULT-VALUE}.")
    private int _records = 5;

    @Spec
    private CommandSpec _spec;

    private final Console _console;
    private int _shown;

    public PreviewCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (_records < 1) {
            throw new ParameterException(_spec.commandLine(), "--records must be 1 or more, not " + _records + ".");
        }
        List<Input> inputs = _inputs.resolve();
        ConformPlan plan = _table.read().validatedPlan();
        int code = ExitCode.OK;
        for (Input input : inputs) {
            int before = _shown;
            int rejected = show(input, plan, inputs.size() > 1 ? ", " + Console.printable(input.name()) : "");
            _console.out().flush();
            if (_shown == before) {
                _console.note("warning: " + input.name() + " holds no records.");
            }
            if (rejected > 0) {
                _console.note(
                        "error: " + input.name() + ": " + Console.count(rejected, "record") + " would be rejected.");
                code = ExitCode.SOFTWARE;
            }
            if (_shown == _records) {
                break;
            }
        }
        return code;
    }

    /** Returns how many of the records would be rejected. */
    private int show(Input input, ConformPlan plan, String origin) throws IOException {
        Conformer conformer = plan.throwingRejects().withoutSplitting().newConformer();
        int rejected = 0;
        try (Records records = input.open(plan)) {
            while (_shown < _records && records.next()) {
                _shown++;
                _console.println((_shown == 1 ? "" : "\n") + "Record " + _shown + origin + ", line " + records.line());
                Problem problem = records.problem();
                String refusal = problem == null ? explain(records.json(), conformer) : problem.message();
                if (refusal != null) {
                    rejected++;
                    _console.println("rejected: " + Console.printable(refusal));
                }
            }
            records.notes().forEach(_console::note);
        }
        return rejected;
    }

    /** Prints the record's placements, or returns why it is rejected. */
    private @Nullable String explain(byte[] json, Conformer conformer) throws IOException {
        try {
            conformer.conform(json, 0, json.length, new GenericRow());
        } catch (RejectedRecordException e) {
            return e.reject().message();
        }
        List<Object[]> rows =
                conformer.explain().stream().map(PreviewCommand::row).toList();
        ResultFormat.TABLE.write(HEADINGS, rows, _console.out());
        return null;
    }

    private static Object[] row(Placement placement) {
        String value = placement.value();
        if (value == null) {
            value = "(not shown)";
        } else if (value.codePointCount(0, value.length()) > MAX_VALUE_LENGTH) {
            value = value.substring(0, value.offsetByCodePoints(0, MAX_VALUE_LENGTH)) + "...";
        }
        String destination = placement.destination().isEmpty() ? "-" : placement.destination();
        return new Object[] {placement.path(), destination, placement.reason(), value};
    }
}
