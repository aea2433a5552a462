package io.pinotconform.cli.rewrite;

import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.table.LocalTable;
import java.io.IOException;

/** Rewrites a {@link LocalTable}. */
final class FolderRewriter implements TableRewriter {
    FolderRewriter(LocalTable table, Console console) throws IOException {}

    @Override
    public void check(StoredDefinition next) throws IOException {
        throw new UnsupportedOperationException();
    }

    @Override
    public void apply(StoredDefinition next) throws IOException {
        throw new UnsupportedOperationException();
    }

    @Override
    public RewriteCounts survey(StoredDefinition next) throws IOException {
        throw new UnsupportedOperationException();
    }

    @Override
    public RewriteCounts rewriteRows() throws IOException {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() throws IOException {}
}
