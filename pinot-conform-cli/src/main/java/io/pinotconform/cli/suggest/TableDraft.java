package io.pinotconform.cli.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.check.Finding;
import io.pinotconform.cli.check.TableCheck;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.OutputFile;
import io.pinotconform.config.internal.BlockJson;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.NumberNotation;
import io.pinotconform.plugin.ConformingMessageDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.stream.StreamConfigProperties;
import org.apache.pinot.spi.utils.JsonUtils;

/** A schema and a table config as the JSON that a person would keep, to which columns are added. */
public record TableDraft(ObjectNode schema, ObjectNode table) {
    /** An offline table with the two extras and no other column. */
    static TableDraft empty(String name) {
        ObjectNode schema = JsonUtils.newObjectNode().put("schemaName", name);
        ObjectNode table = JsonUtils.newObjectNode().put("tableName", name).put("tableType", "OFFLINE");
        table.putObject("segmentsConfig").put("replication", "1");
        table.putObject("tenants");
        table.putObject("metadata");
        table.putObject("tableIndexConfig").put("nullHandlingEnabled", true);
        TableDraft draft = new TableDraft(schema, table);
        draft.declareNulls();
        for (String extras : new String[] {"indexableExtras", "unindexableExtras"}) {
            schema.withArrayProperty("dimensionFieldSpecs")
                    .addObject()
                    .put("name", extras)
                    .put("dataType", "JSON");
            draft.addRaw(extras).putObject("paths");
        }
        BlockJson.addTo(table);
        return draft;
    }

    /** Tells the multi-stage engine that columns are nullable, unless that would change which of them store nulls. */
    public void declareNulls() {
        if (table.at("/tableIndexConfig/nullHandlingEnabled").asBoolean()
                && schema.findValues("notNull").stream().noneMatch(JsonNode::asBoolean)) {
            schema.put("enableColumnBasedNullHandling", true);
        }
    }

    BlockJson block() {
        return BlockJson.in(table).get(0);
    }

    public void add(ColumnChoice column) {
        String name = column.name();
        ObjectNode field = schema.withArrayProperty(
                        column.timeFormat() == null ? "dimensionFieldSpecs" : "dateTimeFieldSpecs")
                .addObject()
                .put("name", name)
                .put("dataType", column.type().name());
        if (column.multiValue()) {
            field.put("singleValueField", false);
        }
        if (column.type() == DataType.STRING) {
            // No string is longer than its record, and a column takes only the room that its values need.
            field.put("maxLength", BlockOptions.parse(null).limits().maxRecordBytes());
        }
        block().addNullMarkers(name, column.nullMarkers());
        if (column.timeFormat() != null) {
            field.put("format", column.timeFormat())
                    .put(
                            "granularity",
                            column.type() == DataType.TIMESTAMP
                                    ? "1:MILLISECONDS"
                                    : column.timeFormat().replace("EPOCH|", "1:"));
            table.withObjectProperty("segmentsConfig").put("timeColumnName", name);
        }
        if (!name.equals(column.path())) {
            block().mapColumn(name, column.path());
        }
        if (column.spelling().stream().anyMatch(key -> key.contains("."))) {
            block().declareSpelling(name, column.spelling());
        }
        column.datePatterns().forEach(pattern -> block().addDatePattern(name, pattern));
        NumberNotation notation = column.notation();
        if (notation != null) {
            block().setNumberFormat(name, notation);
        }
        addStorage(column);
    }

    private void addStorage(ColumnChoice column) {
        boolean hasDictionary =
                column.storage() != ColumnChoice.Storage.RAW && column.storage() != ColumnChoice.Storage.RAW_TEXT;
        if (column.type() == DataType.STRING && hasDictionary) {
            // Otherwise each value is padded to the longest.
            table.withArray("/tableIndexConfig/varLengthDictionaryColumns").add(column.name());
        }
        switch (column.storage()) {
            case DICTIONARY -> {}
            case INVERTED -> addIndexes(column.name(), "DICTIONARY").putObject("inverted");
            case RANGE -> addIndexes(column.name(), "DICTIONARY").putObject("range");
            case RAW -> addRaw(column.name());
            case TEXT -> addIndexes(column.name(), "DICTIONARY").putObject("text");
            case RAW_TEXT -> addRaw(column.name()).putObject("text");
        }
    }

    private ObjectNode addRaw(String column) {
        ObjectNode indexes = addIndexes(column, "RAW");
        indexes.putObject("forward").put("compressionCodec", "ZSTANDARD").put("rawIndexWriterVersion", 4);
        return indexes;
    }

    private ObjectNode addIndexes(String column, String encoding) {
        return table.withArrayProperty("fieldConfigList")
                .addObject()
                .put("name", column)
                .put("encodingType", encoding)
                .putObject("indexes");
    }

    void consume(String topic, String brokers, long flushRows) {
        table.put("tableType", "REALTIME");
        table.withArray("/ingestionConfig/streamIngestionConfig/streamConfigMaps")
                .addObject()
                .put("streamType", "kafka")
                .put("stream.kafka.topic.name", topic)
                .put("stream.kafka.broker.list", brokers)
                .put(
                        "stream.kafka.consumer.factory.class.name",
                        "org.apache.pinot.plugin.stream.kafka30.KafkaConsumerFactory")
                .put("stream.kafka.consumer.prop.auto.offset.reset", "smallest")
                .put("stream.kafka.decoder.class.name", ConformingMessageDecoder.class.getName())
                .put(StreamConfigProperties.SEGMENT_FLUSH_THRESHOLD_ROWS, Long.toString(flushRows));
    }

    /** Adds the columns in which the plugin keeps rejected messages, and names a row's misfits. */
    void keepRejects() {
        ArrayNode fields = schema.withArrayProperty("dimensionFieldSpecs");
        fields.addObject().put("name", "rejectedRecord").put("dataType", "JSON");
        addRaw("rejectedRecord");
        fields.addObject()
                .put("name", "misfitColumns")
                .put("dataType", "STRING")
                .put("singleValueField", false);
    }

    /** The definition with these columns, in each half that has the plugin's block. */
    public static StoredDefinition withColumns(StoredDefinition definition, List<ColumnChoice> columns) {
        StoredDefinition next = definition.copy();
        ObjectNode schema = next.schema();
        for (ObjectNode table : next.tables()) {
            if (!BlockJson.in(table).isEmpty()) {
                columns.forEach(new TableDraft(schema, table)::add);
                // The halves share one schema, which has the columns now.
                schema = JsonUtils.newObjectNode();
            }
        }
        if (next.tableConfigs().stream()
                .allMatch(half -> half.columnsWithoutNulls().isEmpty())) {
            new TableDraft(next.schema(), next.tables().get(0)).declareNulls();
        }
        return next;
    }

    void derive(String column, String function) {
        table.withArray("/ingestionConfig/transformConfigs")
                .addObject()
                .put("columnName", column)
                .put("transformFunction", function);
    }

    public TableDefinition definition() {
        return TableDefinition.of("the new schema", schema, "the new table config", table);
    }

    /** Fails on what {@code check} would refuse. */
    public static void require(List<Finding> findings) {
        List<String> problems = findings.stream()
                .filter(Finding::isProblem)
                .map(Finding::message)
                .toList();
        if (!problems.isEmpty()) {
            throw new Failure("The table cannot be written:\n  - " + String.join("\n  - ", problems));
        }
    }

    void check() {
        require(TableCheck.of(definition().tableConfig(), definition().schema()));
    }

    public void write(Path folder) throws IOException {
        write(new StoredDefinition(schema, List.of(table)), folder);
    }

    /** A hybrid table's two configs go into one file, as the controller returns them. */
    public static void write(StoredDefinition definition, Path folder) throws IOException {
        ObjectNode schema = definition.schema();
        ObjectNode halves = JsonUtils.newObjectNode();
        definition.tables().forEach(half -> halves.set(half.path("tableType").asText(), half));
        ObjectNode table = halves.size() == 1 ? definition.tables().get(0) : halves;
        Files.createDirectories(folder);
        OutputFile.write(folder.resolve("schema.json"), out -> out.write(schema.toPrettyString() + "\n"));
        OutputFile.write(folder.resolve("table.json"), out -> out.write(table.toPrettyString() + "\n"));
    }
}
