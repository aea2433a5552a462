package io.pinotconform.cli.definition;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.config.internal.BlockJson;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code pendingPaths} of a definition, which say that a promotion has begun and not ended. */
public final class PendingPaths {
    private PendingPaths() {}

    /** Those of either table config, since a kill can fall between the two. */
    public static Set<String> of(StoredDefinition definition) {
        return blocksOf(definition)
                .flatMap(block -> block.pendingPaths().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A copy with these in place of its own. */
    public static StoredDefinition with(Set<String> paths, StoredDefinition definition) {
        StoredDefinition marked = definition.copy();
        blocksOf(marked).forEach(block -> block.setPendingPaths(paths));
        return marked;
    }

    /** A copy with none, and without the options of columns that were announced and never added. */
    public static StoredDefinition settled(StoredDefinition definition) {
        StoredDefinition copy = with(of(definition), definition);
        Set<String> columns = copy.tableConfigs().get(0).schema().getColumnNames();
        blocksOf(copy).forEach(block -> block.removeAwaited(columns));
        return with(Set.of(), copy);
    }

    /** A copy of {@code current} that has the options which {@code next} gives to these new columns. */
    public static StoredDefinition announce(Set<String> columns, StoredDefinition current, StoredDefinition next) {
        StoredDefinition announced = settled(current);
        for (ObjectNode table : announced.tables()) {
            next.tables().stream()
                    .filter(other -> other.path("tableType")
                            .asText()
                            .equalsIgnoreCase(table.path("tableType").asText()))
                    .flatMap(other -> BlockJson.in(other).stream())
                    .forEach(given -> BlockJson.in(table).forEach(block -> block.copyColumnOptions(columns, given)));
        }
        return announced;
    }

    private static Stream<BlockJson> blocksOf(StoredDefinition definition) {
        return definition.tables().stream().flatMap(table -> BlockJson.in(table).stream());
    }
}
