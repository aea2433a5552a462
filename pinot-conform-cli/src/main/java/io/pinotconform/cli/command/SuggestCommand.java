package io.pinotconform.cli.command;

import io.pinotconform.cli.command.option.InputOptions;
import io.pinotconform.cli.command.option.SampleOptions;
import io.pinotconform.cli.command.option.SteeringOptions;
import io.pinotconform.cli.command.option.WrongCall;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.ResultFormat;
import io.pinotconform.cli.store.folder.TableFolder;
import io.pinotconform.cli.suggest.Suggestion;
import io.pinotconform.cli.suggest.Survey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "suggest", description = "Writes a schema, a table config and a profile for unknown logs.")
public final class SuggestCommand implements Callable<Integer> {
    @Mixin
    private InputOptions _inputs;

    @Option(names = "--name", required = true, paramLabel = "NAME", description = "The table's name.")
    private String _name;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where schema.json, table.json and profile.html are written.")
    private Path _out;

    @Mixin
    private SampleOptions _sample;

    @Mixin
    private SteeringOptions _steering;

    @Option(names = "--realtime", description = "Suggest a Kafka table in place of an offline one. It needs --topic.")
    private boolean _realtime;

    @Option(names = "--topic", paramLabel = "TOPIC", description = "The Kafka topic.")
    private @Nullable String _topic;

    @Option(names = "--brokers", paramLabel = "LIST", description = "The Kafka brokers. Default: ${DEFAULT-VALUE}.")
    private String _brokers = "localhost:9092";

    private final Console _console;

    public SuggestCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (_realtime == (_topic == null)) {
            throw new WrongCall("--realtime and --topic go together.");
        }
        if (!Suggestion.tableName(_name).equals(_name)) {
            throw new WrongCall(
                    "Pinot takes no table named '" + _name + "'. Try --name " + Suggestion.tableName(_name) + ".");
        }
        Integer maxColumns = _sample.maxColumns();
        TableFolder.refuseAsTarget(_out);
        Suggestion suggestion = new Suggestion(
                Survey.of(_inputs.resolve(), _sample.limit(), _steering.steering(), _console),
                _name,
                maxColumns,
                _topic == null ? null : new Suggestion.Stream(_topic, _brokers));
        suggestion.draft().write(_out);
        suggestion.writePage(_out);
        ResultFormat.TABLE.write(
                List.of("column or path", "choice", "why"),
                suggestion.choices().stream()
                        .map(each -> new Object[] {each.subject(), each.choice(), each.reason()})
                        .toList(),
                _console.out());
        _console.out().flush();
        suggestion.warnings().forEach(warning -> _console.note("warning: " + warning));
        _console.note("Wrote schema.json, table.json and profile.html to " + _out + ".");
        return ExitCode.OK;
    }
}
