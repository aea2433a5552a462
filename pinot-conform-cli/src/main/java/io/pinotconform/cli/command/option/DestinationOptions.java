package io.pinotconform.cli.command.option;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.load.Destination;
import io.pinotconform.cli.load.Mode;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.cluster.LiveTable;
import io.pinotconform.cli.store.cluster.PinotApi;
import io.pinotconform.cli.store.folder.LocalTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where segments go, and what they replace. */
public final class DestinationOptions {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "The table's folder, which is created or added to. With --controller, it gets only the reports.")
    private @Nullable Path _out;

    @Option(
            names = "--controller",
            paramLabel = "URL",
            description = "The Pinot controller to push to. A token is read from " + PinotApi.TOKEN_VARIABLE + ".")
    private @Nullable String _controller;

    @Option(names = "--mode", paramLabel = "MODE", description = "append (the default), replace-source or replace-all.")
    private Mode _mode = Mode.APPEND;

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "A name for what is loaded, by which replace-source finds it later.")
    private @Nullable String _source;

    /** The folder for the reports, which a push need not have. */
    @Nullable
    public Path out() {
        return _out;
    }

    /** The table's folder, or null for a push. */
    @Nullable
    public Path tableFolder() {
        return _controller == null ? _out : null;
    }

    /** The folder or the controller, for messages. */
    public String name() {
        return _controller == null
                ? String.valueOf(_out)
                : controller(_controller).url();
    }

    /** Reads the files, and fetches from the controller what is not given. There, the table may be just a name. */
    public TableDefinition definition(@Nullable Path schema, @Nullable String table) {
        validate();
        if (_controller == null) {
            if (schema == null || table == null) {
                throw new WrongCall("Missing required option: '" + (schema == null ? "--schema" : "--table")
                        + "=FILE'. Give both, or neither to have a table suggested.");
            }
            return TableDefinition.read(schema, Path.of(table));
        }
        if (schema == null && table == null) {
            throw new WrongCall("Name the table to push to, as in --table logs.");
        }
        return LiveTable.definition(controller(_controller), schema, table);
    }

    /** Fails where {@link #open} would, but writes nothing. */
    public void check(TableDefinition definition) throws IOException {
        table(definition).checkUpdate(definition, _mode.replacedSource(_source));
    }

    public Destination open(TableDefinition definition, Console console) throws IOException {
        return new Destination(table(definition), definition, _mode, _source, console);
    }

    private Table table(TableDefinition definition) {
        validate();
        if (_out != null) {
            LocalTable.checkWritable(_out);
        }
        return _controller == null
                ? new LocalTable(Objects.requireNonNull(_out))
                : new LiveTable(controller(_controller), definition.name());
    }

    private void validate() {
        if (_out == null && _controller == null) {
            throw new WrongCall("Missing required option: '--out=DIR' or '--controller=URL'");
        }
        if (_source == null ? _mode == Mode.REPLACE_SOURCE : _source.isBlank()) {
            throw new WrongCall("--source needs a name, and --mode replace-source needs --source.");
        }
    }

    private static PinotApi controller(String url) {
        return ClusterUrls.controller(url);
    }
}
