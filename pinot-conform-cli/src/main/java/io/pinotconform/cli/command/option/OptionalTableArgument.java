package io.pinotconform.cli.command.option;

import io.pinotconform.cli.store.Table;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A {@link TableArgument} for a command that can work on files instead. */
public final class OptionalTableArgument {
    @Parameters(index = "0", arity = "0..1", paramLabel = "TABLE", description = TableArgument.TABLE_HELP)
    private @Nullable String _table;

    @Option(names = "--controller", paramLabel = "URL", description = TableArgument.CONTROLLER_HELP)
    private @Nullable String _controller;

    @Nullable
    public Table table() {
        if (_table == null && _controller != null) {
            throw new WrongCall("--controller needs the name of a table as TABLE.");
        }
        return _table == null ? null : TableArgument.of(_table, _controller);
    }
}
