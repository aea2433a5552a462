package io.pinotconform.cli;

import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.output.ResultFormat;
import io.pinotconform.cli.table.InputFile;
import io.pinotconform.cli.table.RefuseRejects;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.Placement;
import io.pinotconform.engine.RecordStream;
import io.pinotconform.engine.RejectedRecordException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.pinot.spi.data.readers.GenericRow;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "preview", description = "Shows where each value of the first records goes, and why.")
final class PreviewCommand implements Callable<Integer> {
    private static final List<String> HEADINGS = List.of("path", "goes to", "why", "value");
    private static final int MAX_VALUE_LENGTH = 60;

    @Parameters(paramLabel = "INPUT", description = "A file that load would take.")
    private Path _input;

    @Mixin
    private TableOptions _table;

    @Option(names = "--records", paramLabel = "N", description = "How many records to show. Default: ${DEFAULT-VALUE}.")
    private int _records = 5;

    @Spec
    private CommandSpec _spec;

    private final Console _console;

    PreviewCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (_records < 1) {
            throw new ParameterException(_spec.commandLine(), "--records must be 1 or more, not " + _records + ".");
        }
        Conformer conformer = _table.read().validatedPlan().newConformer(new RefuseRejects());
        InputFile file = new InputFile(_input);
        int seen = 0;
        int rejected = 0;
        try (InputStream in = file.open();
                RecordStream records = conformer.read(in)) {
            while (seen < _records && records.hasNext()) {
                String heading = (seen == 0 ? "" : "\n") + "Record " + (seen + 1) + ", line ";
                seen++;
                try {
                    records.next(new GenericRow());
                    _console.println(heading + records.line());
                    List<Object[]> rows = conformer.explain().stream()
                            .map(PreviewCommand::row)
                            .toList();
                    ResultFormat.TABLE.write(HEADINGS, rows, _console.out());
                } catch (RejectedRecordException e) {
                    rejected++;
                    _console.println(heading + e.reject().line());
                    _console.println("rejected: " + Console.printable(e.reject().message()));
                }
            }
        } catch (UncheckedIOException e) {
            throw new Failure(_input + ", " + e.getMessage(), e);
        }
        _console.out().flush();
        if (seen == 0) {
            _console.note("warning: " + _input + " holds no records.");
        }
        if (rejected > 0) {
            _console.note("error: " + _input + ": " + Console.count(rejected, "record") + " would be rejected.");
        }
        return rejected == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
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
