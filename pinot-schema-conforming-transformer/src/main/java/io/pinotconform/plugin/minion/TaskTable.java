package io.pinotconform.plugin.minion;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.config.internal.BlockJson;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.ConformPlan;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.utils.TimestampIndexUtils;
import org.jspecify.annotations.Nullable;

/**
 * Holds the table behind the URIs against the one that a task builds to. Pinot shows an enricher only its own block and
 * the names that the later steps read and write. Each method stops the task if the two tables differ.
 */
public final class TaskTable {
    static final String FIX =
            " Point schemaURI and tableConfigURI at this table on the controller, or bring their files"
                    + " up to date.";

    private final Set<String> _columns;
    private final Set<String> _functionResults = new HashSet<>();
    private final Set<String> _readByTask;

    TaskTable(ConformPlan plan, @Nullable JsonNode taskBlock, Set<String> readByTask) {
        Layout layout = plan.roles();
        _columns = layout.schema().getPhysicalColumnNames();
        _readByTask = readByTask;
        ListUtils.emptyIfNull(layout.ingestionConfig().getTransformConfigs())
                .forEach(transform -> _functionResults.add(transform.getColumnName()));
        requireSameBlock(layout, taskBlock);
        requireAllColumnsIn(readByTask);
        Set<String> unknown = unknownIn(readByTask);
        unknown.removeAll(plan.newConformer().sourceFields());
        requireNoneOf(unknown);
    }

    /** This is exact, where the names that are read do not tell a column from a function's argument. */
    void checkWritten(Set<String> written) {
        requireAllColumnsIn(written);
        Set<String> unknown = unknownIn(written);
        unknown.retainAll(_readByTask);
        requireNoneOf(unknown);
    }

    private static void requireSameBlock(Layout layout, @Nullable JsonNode taskBlock) {
        List<BlockJson> blocks = BlockJson.in(layout.tableConfig().toJsonNode());
        ObjectNode named = (blocks.size() == 1 ? blocks.get(0) : BlockJson.of(null))
                .removeUris()
                .options();
        ObjectNode own = BlockJson.of(taskBlock).removeUris().options();
        Set<String> options = new TreeSet<>();
        named.fieldNames().forEachRemaining(options::add);
        own.fieldNames().forEachRemaining(options::add);
        options.removeIf(option -> named.path(option).equals(own.path(option)));
        if (!options.isEmpty()) {
            throw new IngestionStoppedError(
                    "The table config behind tableConfigURI differs from the task's in " + options + "." + FIX);
        }
    }

    private void requireAllColumnsIn(Set<String> names) {
        whyNotBuilt(_columns, names).ifPresent(problem -> {
            throw new IngestionStoppedError(problem);
        });
    }

    /** The problem, if a task, a job or a consumer builds only these names, and they lack some of the columns. */
    public static Optional<String> whyNotBuilt(Set<String> columns, Set<String> built) {
        Set<String> missing = new TreeSet<>(columns);
        missing.removeAll(built);
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("The schema behind schemaURI has the columns " + missing
                        + ", which Pinot does not build here, so values that go there would be lost." + FIX);
    }

    private Set<String> unknownIn(Set<String> names) {
        Set<String> unknown = new TreeSet<>(names);
        unknown.removeIf(name -> _columns.contains(name)
                || _functionResults.contains(name)
                || TimestampIndexUtils.isValidColumnWithGranularity(name));
        return unknown;
    }

    private static void requireNoneOf(Set<String> unknown) {
        if (!unknown.isEmpty()) {
            throw new IngestionStoppedError("The task builds or reads " + unknown
                    + ", which the schema and the table config behind the URIs lack." + FIX);
        }
    }
}
