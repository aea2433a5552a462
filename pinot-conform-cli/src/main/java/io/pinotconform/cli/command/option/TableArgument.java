package io.pinotconform.cli.command.option;

import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.cluster.LiveTable;
import io.pinotconform.cli.store.cluster.PinotApi;
import io.pinotconform.cli.store.folder.LocalTable;
import java.nio.file.Path;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command's first argument: a table's folder, or with --controller its name. */
public final class TableArgument {
    static final String TABLE_HELP = "A folder that load wrote, or with --controller a table's name.";
    public static final String CONTROLLER_HELP =
            "The Pinot controller that has the table. A token is read from " + PinotApi.TOKEN_VARIABLE + ".";

    @Parameters(index = "0", paramLabel = "TABLE", description = TABLE_HELP)
    private String _table;

    @Option(names = "--controller", paramLabel = "URL", description = CONTROLLER_HELP)
    private @Nullable String _controller;

    public Table table() {
        return of(_table, _controller);
    }

    public boolean hasController() {
        return _controller != null;
    }

    /** The half of a live table that the name asks for, as logs_OFFLINE does. */
    @Nullable
    public TableType half() {
        return TableNameBuilder.getTableTypeFromTableName(_table);
    }

    /** For a command whose table is optional, and so cannot use this mixin. */
    public static Table of(String table, @Nullable String controller) {
        if (table.isBlank()) {
            throw new WrongCall("TABLE is empty. Name a folder, or with --controller a table.");
        }
        return controller == null
                ? new LocalTable(Path.of(table))
                : new LiveTable(ClusterUrls.controller(controller), TableNameBuilder.extractRawTableName(table));
    }
}
