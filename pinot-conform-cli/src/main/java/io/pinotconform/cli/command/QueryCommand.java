package io.pinotconform.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.cli.command.option.ClusterUrls;
import io.pinotconform.cli.command.option.OutputOptions;
import io.pinotconform.cli.command.option.WrongCall;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.ResultFormat;
import io.pinotconform.cli.sql.Prompt;
import io.pinotconform.cli.sql.Queries;
import io.pinotconform.cli.sql.QueryResult;
import io.pinotconform.cli.sql.Script;
import io.pinotconform.cli.store.cluster.Broker;
import io.pinotconform.cli.store.cluster.ClusterQueries;
import io.pinotconform.cli.store.cluster.LiveTable;
import io.pinotconform.cli.store.cluster.PinotApi;
import io.pinotconform.cli.store.folder.TableFolder;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "query",
        description = "Runs SQL on a loaded folder or on a broker. Any path can be named like a column.",
        customSynopsis = {
            "pinot-conform query DIR [SQL...] [OPTIONS]",
            "       pinot-conform query --broker=URL [SQL...] [OPTIONS]"
        })
public final class QueryCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "[DIR] SQL",
            description = "A folder that load wrote, and statements in quotes. With no statement, they are read from"
                    + " standard input, or at a prompt.")
    private List<String> _arguments = new ArrayList<>();

    @Option(
            names = "--broker",
            paramLabel = "URL",
            description = "The Pinot broker to ask, in place of a folder. A token is read from "
                    + PinotApi.TOKEN_VARIABLE + ".")
    private @Nullable String _broker;

    @Option(
            names = "--controller",
            paramLabel = "URL",
            description = "The table's controller, so that paths work on a broker without the rewriter.")
    private @Nullable String _controller;

    @Option(names = "--schema", paramLabel = "FILE", description = "The Pinot schema, in place of --controller.")
    private @Nullable Path _schema;

    @Option(
            names = "--table",
            paramLabel = "FILE|NAME",
            description = "The Pinot table config, with --schema. With --controller, the table to describe.")
    private @Nullable String _table;

    @Option(names = "--explain", description = "Prints the SQL with functions in place of paths, and runs nothing.")
    private boolean _explain;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), json (one object a line), json-array or csv.")
    private ResultFormat _format = ResultFormat.TABLE;

    @Mixin
    private OutputOptions _output;

    private final Console _console;

    public QueryCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        boolean isFolder = _broker == null && _controller == null && _schema == null && _table == null;
        if (isFolder && _arguments.isEmpty()) {
            throw new WrongCall("Missing required parameter: 'DIR', or '--broker=URL'");
        }
        List<String> texts = _arguments.subList(isFolder ? 1 : 0, _arguments.size());
        try (Queries target = isFolder ? folder(Path.of(_arguments.get(0))) : cluster()) {
            if (!texts.isEmpty()) {
                runAll(texts, target);
            } else if (!Prompt.isInputATerminal()) {
                runAll(List.of(new String(System.in.readAllBytes(), UTF_8)), target);
            } else if (_output.isFile()) {
                throw new WrongCall("--out needs statements, as arguments or on standard input.");
            } else {
                Prompt.run(target, _console, statement -> run(statement, target, _console.out(), ""));
            }
        }
        return ExitCode.OK;
    }

    private Queries folder(Path path) throws IOException {
        TableFolder folder = TableFolder.open(path);
        Queries queries = folder.openForQueries();
        try {
            String segment = folder.segmentWithSecrets();
            if (segment != null) {
                _console.note("warning: stored rows still hold values that the table's drop, hash or redact rules"
                        + " cover, first in the segment " + segment + ". 'pinot-conform check' says where, and"
                        + " 'pinot-conform rewrite' takes them out.");
            }
        } catch (Failure e) {
            _console.note("warning: stored rows may hold dropped, hashed or redacted values. " + e.getMessage());
        }
        return queries;
    }

    private Queries cluster() {
        if (_broker == null && !_explain) {
            throw new WrongCall("--controller, --schema and --table go with --broker or --explain. A folder has its"
                    + " own definition.");
        }
        if (!_arguments.isEmpty() && new File(_arguments.get(0), TableFolder.MANIFEST).exists()) {
            throw new WrongCall("Give a folder or the options for a cluster, not both.");
        }
        Broker broker = _broker == null || _explain ? null : new Broker(ClusterUrls.broker(_broker));
        if (_controller != null && _schema == null) {
            PinotApi controller = ClusterUrls.controller(_controller);
            return new ClusterQueries(broker, name -> new LiveTable(controller, name).tableConfigs(), _table);
        }
        if (_controller == null && _schema != null && _table != null) {
            List<TableDefinition> halves = TableDefinition.readAll(_schema, Path.of(_table));
            return new ClusterQueries(broker, name -> halves, halves.get(0).name());
        }
        if (_explain || _schema != null || _table != null) {
            throw new WrongCall("To rewrite paths, give either --controller, or both --schema and --table.");
        }
        return new ClusterQueries(broker, null, null);
    }

    /** Stops at the first statement that fails. */
    private void runAll(List<String> texts, Queries target) throws IOException {
        List<String> statements = new Script(texts).statements();
        if (statements.isEmpty()) {
            throw new Failure("The SQL is not valid: it holds no statement.");
        }
        String gap = _explain || _format == ResultFormat.TABLE || _format == ResultFormat.CSV ? "\n" : "";
        _output.write(_console, out -> {
            for (int i = 0; i < statements.size(); i++) {
                try {
                    run(statements.get(i), target, out, i == 0 ? "" : gap);
                } catch (Failure e) {
                    throw statements.size() == 1 ? e : new Failure("Statement " + (i + 1) + ": " + e.getMessage(), e);
                }
            }
        });
        if (!_explain) {
            _output.noteSuffix(_format, _console);
        }
    }

    private void run(String statement, Queries target, Writer out, String gap) throws IOException {
        if (_explain && !Script.isDescribe(statement)) {
            out.write(gap + target.explain(statement) + ";\n");
            out.flush();
            return;
        }
        QueryResult result = Script.run(statement, target);
        out.write(gap);
        if (!result.columns().isEmpty() || _format == ResultFormat.JSON_ARRAY) {
            _format.write(result.columns(), result.rows(), out);
        }
        out.flush();
        result.warnings().forEach(_console::note);
    }
}
