package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.check.LostRules;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.evolve.RowDifferences;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.Manifest;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.TableRecords;
import io.pinotconform.cli.store.TableRewriter;
import io.pinotconform.cli.store.TableUpdate;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.controller.ControllerClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** A table behind a controller: its definition, and what it holds. Loads go to its offline half. */
public record LiveTable(PinotApi controller, String name) implements Table {

    /** The name is {@code DATABASE.NAME} outside the default database. */
    public LiveTable {
        name = Strings.CI.removeStart(name, CommonConstants.DEFAULT_DATABASE + ".");
        controller = controller.inDatabase(ControllerClient.databaseOf(name));
    }

    /** Reads the schema and table config files, and fetches what is not given. The table may be just a name. */
    public static TableDefinition definition(PinotApi controller, @Nullable Path schemaFile, @Nullable String table) {
        Part schema = schemaFile == null ? null : Part.read(schemaFile);
        Part config = table != null && isFile(table) ? Part.read(Path.of(table)) : null;
        String name;
        if (config != null) {
            name = config.json().findPath("tableName").asText();
        } else {
            name = table != null
                    ? table
                    : Objects.requireNonNull(schema).json().path("schemaName").asText();
        }
        if (name.isBlank()) {
            throw new Failure("Neither --table nor --schema names a table. Give its name, as in --table logs.");
        }
        LiveTable live = new LiveTable(controller, TableNameBuilder.extractRawTableName(name));
        config = config == null ? live.fetchConfig() : config;
        return definition(schema == null ? live.fetchSchema() : schema, config);
    }

    private static TableDefinition definition(Part schema, Part config) {
        return TableDefinition.of(schema.origin(), schema.json(), config.origin(), config.json());
    }

    private static boolean isFile(String table) {
        return Files.isRegularFile(Path.of(table)) || table.endsWith(".json") || StringUtils.containsAny(table, "/\\");
    }

    @Override
    public TableDefinition definition() {
        Part config = fetchConfig();
        return definition(fetchSchema(), config);
    }

    @Override
    public TableRecords records(TableRecords.Selection selection, Console console) {
        TableType named = selection.half();
        List<TableDefinition> halves = tableConfigs().stream()
                .filter(half -> named == null || half.tableConfig().getTableType() == named)
                .toList();
        if (halves.isEmpty()) {
            throw new Failure("There is no " + named + " half of " + this + ". Leave the suffix off its name.");
        }
        if (LiveRecords.isUpsert(halves) && !selection.allVersions()) {
            throw new Failure("The segments of " + this + " also hold rows that an upsert has superseded or deleted,"
                    + " and only its servers know which. Add --all-versions to restore those too. For the current rows"
                    + " alone, query the table with the expression that 'restore-sql' prints.");
        }
        if (selection.commits() && hasStream(halves)) {
            new Consumers(this, console).commit();
        }
        return new LiveRecords(this, halves, console);
    }

    static boolean hasStream(List<TableDefinition> configs) {
        return configs.stream().anyMatch(half -> half.tableConfig().getTableType() == TableType.REALTIME);
    }

    @Override
    public Optional<String> commitCall() {
        return hasStream(tableConfigs()) ? Optional.of("POST /tables/" + name + "/forceCommit") : Optional.empty();
    }

    @Override
    public long forEachSegment(TableDefinition config, SegmentVisitor visitor) throws IOException {
        TableType type = config.tableConfig().getTableType();
        LiveSegments segments = new LiveSegments(this);
        long consuming = 0;
        try (ScratchFolder scratch = new ScratchFolder()) {
            for (LiveSegment segment : segments.list()) {
                if (segment.type() == type && !segment.isCommitted()) {
                    consuming++;
                } else if (segment.type() == type && segment.rows() != 0) {
                    visitor.visit(segment.name(), () -> {
                        LiveSegments.Download download = segments.download(segment, scratch.resolve("segment"));
                        return download == null ? null : download.folder();
                    });
                }
            }
        }
        return consuming;
    }

    @Override
    public StoredDefinition stored() {
        return StoredDefinition.of(tableConfigs());
    }

    /** A half whose config is not given stays as it is, and none is added. */
    @Override
    public List<TableDefinition> replaceConfigs(
            List<TableDefinition> current, List<TableDefinition> given, Path file, Console console) {
        Map<TableType, TableDefinition> halves = byType(current);
        Map<TableType, TableDefinition> replaced = byType(given);
        if (!halves.keySet().containsAll(replaced.keySet())) {
            throw new Failure(file + " has the table types " + replaced.keySet() + ", but " + this + " has only "
                    + halves.keySet() + ". Give the config of a half that exists.");
        }
        if (replaced.size() < halves.size()) {
            console.note("warning: " + file + " has one half of a hybrid table. The other half keeps its config,"
                    + " and so drops only what it drops today.");
        }
        halves.putAll(replaced);
        return List.copyOf(halves.values());
    }

    private static Map<TableType, TableDefinition> byType(List<TableDefinition> halves) {
        Map<TableType, TableDefinition> byType = new EnumMap<>(TableType.class);
        halves.forEach(half -> byType.put(half.tableConfig().getTableType(), half));
        return byType;
    }

    @Override
    public TableRewriter rewriter(Console console) throws IOException {
        return new ControllerRewriter(this, console);
    }

    @Override
    public void checkUpdate(TableDefinition definition, @Nullable String replacedSource) {
        checkFits(definition);
        checkNotMerged(replacedSource);
        inputs();
    }

    @Override
    public TableUpdate beginUpdate(TableDefinition definition, @Nullable String replacedSource, Console console)
            throws IOException {
        checkFits(definition);
        checkNotMerged(replacedSource);
        return new ControllerUpdate(this, definition, replacedSource, console);
    }

    /** Fails unless rows built by this definition mean the same in the live table. */
    void checkFits(TableDefinition given) {
        TableDefinition live = definition();
        LostRules.refuseInLoad(toString(), live, given);
        List<String> differences = RowDifferences.between(given, live);
        if (!differences.isEmpty()) {
            throw new Failure("The given schema or table config differs from " + this + " in:\n  - "
                    + String.join("\n  - ", differences) + "\nUpdate the live table first, or use its definition:"
                    + " give --table " + name + " and no --schema.");
        }
    }

    /** The inputs whose segments queries see. A segment from another program is an input with no source. */
    List<Manifest.Input> inputs() {
        return SegmentLabels.inputs(visibleSegments(), metadata());
    }

    /**
     * Fails if a merged segment may hold rows of the source, which would stay beside the new ones. Pinot forgets what a
     * merge took once it has deleted those segments, so any merged segment may.
     */
    void checkNotMerged(@Nullable String source) {
        if (source == null) {
            return;
        }
        List<String> segments = visibleSegments();
        JsonNode metadata = metadata();
        for (String segment : segments) {
            if (SegmentLabels.isMerged(metadata.path(segment))) {
                throw new Failure("A merge task built the segment " + segment + " of " + this + ". It may hold rows of"
                        + " the source " + source + ", which replace-source would then store twice. Load all sources"
                        + " again, the first with --mode replace-all, and turn MergeRollupTask off for this table.");
            }
        }
    }

    private JsonNode metadata() {
        return controller.get(segmentsPath("/zkmetadata"));
    }

    private List<String> visibleSegments() {
        return controller
                .get(segmentsPath("") + "&excludeReplacedSegments=true")
                .path(0)
                .path("OFFLINE")
                .valueStream()
                .map(JsonNode::asText)
                .sorted()
                .toList();
    }

    /** The path of a call about the table's segments, with the start of its query. */
    String segmentsPath(String call) {
        return "/segments/" + PinotApi.encode(name) + call + "?type=OFFLINE";
    }

    /** The name of one half, for a path. */
    String encodedName(TableType type) {
        return PinotApi.encode(TableNameBuilder.forType(type).tableNameWithType(name));
    }

    @Override
    public String toString() {
        return "the table " + name + " at " + controller.url();
    }

    @Override
    public List<TableDefinition> tableConfigs() {
        String path = "/tables/" + PinotApi.encode(name);
        Collection<JsonNode> configs =
                TableConfigs.wrapped(controller.get(path)).values();
        if (configs.isEmpty()) {
            throw new Failure(controller.url() + " has no table " + name + ". Check the name and its letter case.");
        }
        Part schema = fetchSchema();
        return configs.stream()
                .map(config -> definition(schema, new Part(controller.url() + path, (ObjectNode) config)))
                .toList();
    }

    /**
     * Stores the schema and all configs. It takes one call, which the controller validates whole, so no kill of this
     * program can leave a new schema beside an old config.
     */
    public void store(StoredDefinition definition) {
        Map<String, Object> body = new HashMap<>(Map.of("tableName", name, "schema", definition.schema()));
        for (TableDefinition half : definition.tableConfigs()) {
            body.put(half.tableConfig().getTableType().name().toLowerCase(Locale.ROOT), half.tableJson());
        }
        String path = "/tableConfigs/" + PinotApi.encode(name);
        try {
            controller.put(path, body);
        } catch (Failure e) {
            // Pinot 1.5 takes any past task for the remains of a deleted table. Earlier versions lack this switch.
            if (!String.valueOf(e.getMessage()).contains("dangling task data")) {
                throw e;
            }
            controller.put(path + "?validationTypesToSkip=ACTIVE_TASKS", body);
        }
    }

    private Part fetchConfig() {
        String path = "/tables/" + PinotApi.encode(name);
        Map<TableType, JsonNode> halves = TableConfigs.wrapped(controller.get(path));
        if (halves.get(TableType.OFFLINE) instanceof ObjectNode offline) {
            return new Part(controller.url() + path, offline);
        }
        throw new Failure(controller.url() + " has no OFFLINE table " + name
                + (halves.containsKey(TableType.REALTIME)
                        ? ", only a REALTIME one. Add an OFFLINE table of that name, and queries will cover both."
                        : ". Check the name, or create the table first."));
    }

    private Part fetchSchema() {
        String path = "/tables/" + PinotApi.encode(name) + "/schema";
        if (controller.get(path) instanceof ObjectNode schema) {
            return new Part(controller.url() + path, schema);
        }
        throw new Failure(controller.url() + path + " is not a Pinot schema. Check that the URL is the controller's.");
    }

    /** A schema or a table config. */
    private record Part(String origin, ObjectNode json) {
        static Part read(Path file) {
            return new Part(file.toString(), JsonFiles.read(file));
        }
    }
}
