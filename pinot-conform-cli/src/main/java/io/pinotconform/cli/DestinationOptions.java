package io.pinotconform.cli;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.load.Destination;
import io.pinotconform.cli.load.Mode;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.segment.SegmentNames;
import io.pinotconform.cli.table.Controller;
import io.pinotconform.cli.table.ControllerUpdate;
import io.pinotconform.cli.table.FolderUpdate;
import io.pinotconform.cli.table.LiveTable;
import io.pinotconform.cli.table.TableUpdate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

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
            description = "The Pinot controller to push to. A token is read from " + Controller.TOKEN_VARIABLE + ".")
    private @Nullable String _controller;

    @Option(names = "--mode", paramLabel = "MODE", description = "append (the default), replace-source or replace-all.")
    private Mode _mode = Mode.APPEND;

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "A name for what is loaded, by which replace-source finds it later.")
    private @Nullable String _source;

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec _command;

    /** Appends to a table folder. */
    public static DestinationOptions folder(Path out) {
        DestinationOptions options = new DestinationOptions();
        options._out = out;
        return options;
    }

    /** The folder for the reports, which a push need not have. */
    public @Nullable Path out() {
        return _out;
    }

    /** The table's folder, or null for a push. */
    public @Nullable Path tableFolder() {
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
                throw wrongCall("Missing required option: '" + (schema == null ? "--schema" : "--table")
                        + "=FILE'. Give both, or neither to have a table suggested.");
            }
            return TableDefinition.read(schema, Path.of(table));
        }
        if (schema == null && table == null) {
            throw wrongCall("Name the table to push to, as in --table logs.");
        }
        return LiveTable.definition(controller(_controller), schema, table);
    }

    /** Fails where {@link #open} would, but writes nothing. */
    public void check(TableDefinition definition) throws IOException {
        validate();
        if (_controller == null) {
            FolderUpdate.check(Objects.requireNonNull(_out), definition);
        } else {
            liveTable(_controller, definition).inputs();
        }
    }

    public Destination open(TableDefinition definition, Console console) throws IOException {
        validate();
        TableUpdate update = _controller == null
                ? new FolderUpdate(Objects.requireNonNull(_out), definition)
                : new ControllerUpdate(liveTable(_controller, definition), replacedSource(), console);
        return new Destination(update, new SegmentNames(definition.name()), _mode, _source, console);
    }

    private LiveTable liveTable(String url, TableDefinition definition) {
        if (_out != null) {
            FolderUpdate.checkWritable(_out);
        }
        LiveTable table = new LiveTable(controller(url), definition.name());
        table.checkFits(definition);
        String replaced = replacedSource();
        if (replaced != null) {
            table.checkNotMerged(replaced);
        }
        return table;
    }

    private @Nullable String replacedSource() {
        return _mode == Mode.REPLACE_SOURCE ? _source : null;
    }

    private void validate() {
        if (_out == null && _controller == null) {
            throw wrongCall("Missing required option: '--out=DIR' or '--controller=URL'");
        }
        if (_source == null ? _mode == Mode.REPLACE_SOURCE : _source.isBlank()) {
            throw wrongCall("--source needs a name, and --mode replace-source needs --source.");
        }
    }

    private Controller controller(String url) {
        if (!Controller.isUrl(url)) {
            // The URL is not quoted, as it may hold a password.
            throw wrongCall("--controller takes a URL like http://localhost:9000, with no user, password or query."
                    + " A token goes in " + Controller.TOKEN_VARIABLE + ".");
        }
        return new Controller(url, System.getenv(Controller.TOKEN_VARIABLE));
    }

    private ParameterException wrongCall(String message) {
        return new ParameterException(Objects.requireNonNull(_command).commandLine(), message);
    }
}
