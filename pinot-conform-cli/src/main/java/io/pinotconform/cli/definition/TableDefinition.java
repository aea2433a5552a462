package io.pinotconform.cli.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockJson;
import io.pinotconform.config.internal.ReshapeOptions;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.engine.ConformPlan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** A schema and a table config, as they were written. Pinot changes what it is given, so getters return copies. */
public final class TableDefinition {
    private final String _schemaOrigin;
    private final String _tableOrigin;
    private final ObjectNode _schemaJson;
    private final ObjectNode _tableJson;

    private TableDefinition(String schemaOrigin, String tableOrigin, ObjectNode schemaJson, ObjectNode tableJson) {
        _schemaOrigin = schemaOrigin;
        _tableOrigin = tableOrigin;
        _schemaJson = schemaJson;
        _tableJson = tableJson;
    }

    public static TableDefinition read(Path schemaFile, Path tableFile) {
        return of(schemaFile.toString(), JsonFiles.read(schemaFile), tableFile.toString(), JsonFiles.read(tableFile));
    }

    /** An origin is a file or a URL, for messages. */
    public static TableDefinition of(String schemaOrigin, ObjectNode schema, String tableOrigin, ObjectNode table) {
        return new TableDefinition(
                schemaOrigin, tableOrigin, schema.deepCopy(), unwrap(table).deepCopy());
    }

    /** Both halves of a hybrid table as the controller returns it, the offline one first; or else just this table. */
    public static List<TableDefinition> readAll(Path schemaFile, Path tableFile) {
        return readAll(schemaFile.toString(), JsonFiles.read(schemaFile), tableFile);
    }

    public static List<TableDefinition> readAll(String schemaOrigin, ObjectNode schema, Path tableFile) {
        return tablesIn(JsonFiles.read(tableFile)).stream()
                .map(half -> of(schemaOrigin, schema, tableFile.toString(), half))
                .toList();
    }

    /** Of a hybrid table, this is the offline half, to which files go. */
    private static ObjectNode unwrap(ObjectNode json) {
        return tablesIn(json).get(0);
    }

    private static List<ObjectNode> tablesIn(ObjectNode json) {
        List<ObjectNode> halves = TableConfigs.unwrap(json).stream()
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .toList();
        return halves.isEmpty() ? List.of(json) : halves;
    }

    public Schema schema() {
        Schema schema = bind(_schemaJson, Schema.class, _schemaOrigin, "schema");
        if (schema.getColumnNames().isEmpty()) {
            throw new Failure(_schemaOrigin + " is not a Pinot schema: it has no columns.");
        }
        return schema;
    }

    /** The config for Pinot's own classes. It lacks the URIs, which would lead to a cluster, and what needs them. */
    public TableConfig tableConfig() {
        ObjectNode local = _tableJson.deepCopy();
        BlockJson.in(local).forEach(block -> block.removeUris().remove(List.of("rewriteStoredRows")));
        return tableConfig(local);
    }

    /** The config with its URIs. */
    public TableConfig tableConfigAsWritten() {
        return tableConfig(_tableJson);
    }

    /** A copy that shares nothing with the original, unlike that of Pinot's copy constructor. */
    public static TableConfig copyOf(TableConfig table) {
        return tableConfigOf(table.toJsonNode());
    }

    /** For JSON that Pinot wrote, and so can read. */
    public static TableConfig tableConfigOf(JsonNode json) {
        try {
            return JsonUtils.jsonNodeToObject(json, TableConfig.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String name() {
        return TableNameBuilder.extractRawTableName(tableConfig().getTableName());
    }

    /** The options of the table's {@code schemaConforming} block, without its URIs. Empty if it has no block. */
    public List<ObjectNode> conformOptions() {
        return BlockJson.in(tableConfig().toJsonNode()).stream()
                .map(BlockJson::options)
                .toList();
    }

    /** The patterns of {@code fieldPathsToDrop}, as written. */
    public List<String> droppedPaths() {
        return entriesOf("fieldPathsToDrop");
    }

    /** Each entry of the options that keep values secret, after its option's name. */
    public List<String> secretRules() {
        return ReshapeOptions.SECRET_OPTIONS.stream()
                .flatMap(option -> entriesOf(option).stream().map(entry -> option + " " + entry))
                .toList();
    }

    /** The entries of an option that is an array, as written. */
    private List<String> entriesOf(String option) {
        return BlockJson.in(_tableJson).stream()
                .flatMap(block -> block.entriesOf(option).stream())
                .toList();
    }

    /** Compiles the plan, or fails with every problem that the plugin finds. */
    public ConformPlan plan() {
        return compile(List.of(), plan -> {});
    }

    /** As {@link #plan()}, for a table that is to take new rows: Pinot's own validation has to pass too. */
    public ConformPlan validatedPlan() {
        Schema schema = schema();
        return compile(PinotValidation.problems(tableConfig(), schema), ConformPlan::requireSafeToIngest);
    }

    private ConformPlan compile(List<String> known, Consumer<ConformPlan> check) {
        List<String> problems = new ArrayList<>();
        try {
            ConformPlan plan = ConformPlan.of(tableConfig(_tableJson), schema());
            check.accept(plan);
            if (known.isEmpty()) {
                return plan;
            }
        } catch (ConfigException e) {
            problems.addAll(e.problems());
        }
        problems.addAll(known);
        throw new Failure(
                _tableOrigin + " with " + _schemaOrigin + " cannot be used:\n  - " + String.join("\n  - ", problems));
    }

    /** The columns in which a segment cannot tell a null from the default value. */
    public List<FieldSpec> columnsWithoutNulls() {
        return TableConfigs.columnsWithoutNulls(tableConfig(), schema());
    }

    /** Whether the file holds this schema, however it is laid out. */
    public boolean isSchemaIn(Path file) {
        return bind(JsonFiles.read(file), Schema.class, file.toString(), "schema")
                .equals(schema());
    }

    /** Whether the file holds this table config, however it is laid out. */
    public boolean isTableConfigIn(Path file) {
        return bind(unwrap(JsonFiles.read(file)), TableConfig.class, file.toString(), "table config")
                .equals(tableConfig(_tableJson));
    }

    /** Whether both say the same, however they are laid out. */
    public boolean isSameAs(TableDefinition other) {
        return schema().equals(other.schema()) && tableConfigAsWritten().equals(other.tableConfigAsWritten());
    }

    public ObjectNode schemaJson() {
        return _schemaJson.deepCopy();
    }

    public ObjectNode tableJson() {
        return _tableJson.deepCopy();
    }

    private TableConfig tableConfig(JsonNode json) {
        return bind(json, TableConfig.class, _tableOrigin, "table config");
    }

    private static <T> T bind(JsonNode json, Class<T> type, String origin, String what) {
        try {
            return JsonUtils.jsonNodeToObject(json, type);
        } catch (IOException e) {
            String reason = Failure.reason(e).lines().findFirst().orElse("");
            throw new Failure(origin + " is not a Pinot " + what + ": " + reason, e);
        }
    }
}
