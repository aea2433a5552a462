package io.pinotconform.it.realtime;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.JsonUtils;

/** The example's realtime table and schema, to be changed for a test. JSON is given with single quotes. */
final class ExampleTable {
    static final Path EXAMPLES = Path.of("..", "examples");

    private final ObjectNode _schema = read("schema.json");
    private final ObjectNode _table = read("realtime-table.json");

    ExampleTable() throws IOException {}

    private static ObjectNode read(String name) throws IOException {
        return (ObjectNode) Json.parse(Files.readString(EXAMPLES.resolve(name)));
    }

    ExampleTable column(String name, String type) {
        _schema.withArray("/dimensionFieldSpecs").addObject().put("name", name).put("dataType", type);
        return this;
    }

    ExampleTable mapColumn(String name, String valueType) {
        _schema.withArray("/complexFieldSpecs")
                .add(Json.of("{'name':'" + name + "','fieldType':'COMPLEX','dataType':'MAP','childFieldSpecs':{"
                        + "'key':{'name':'key','fieldType':'DIMENSION','dataType':'STRING'},"
                        + "'value':{'name':'value','fieldType':'DIMENSION','dataType':'" + valueType + "'}}}"));
        return indexes(name, "{}");
    }

    /** Stores the column without a dictionary, and with these indexes alone. */
    ExampleTable indexes(String column, String indexes) {
        ArrayNode fields = _table.withArray("/fieldConfigList");
        fields.removeIf(field -> field.get("name").asText().equals(column));
        fields.addObject().put("name", column).put("encodingType", "RAW").set("indexes", Json.of(indexes));
        return this;
    }

    ExampleTable stream(String key, String value) {
        _table.withObject("/ingestionConfig/streamIngestionConfig/streamConfigMaps/0")
                .put("stream.kafka." + key, value);
        return this;
    }

    ExampleTable ingestion(String key, String json) {
        _table.withObject("/ingestionConfig").set(key, Json.of(json));
        return this;
    }

    ExampleTable enricherBeforeOurs(String json) {
        _table.withArray("/ingestionConfig/enrichmentConfigs").insert(0, Json.of(json));
        return this;
    }

    TestTable build() throws IOException {
        return new TestTable(
                Schema.fromString(_schema.toString()), JsonUtils.jsonNodeToObject(_table, TableConfig.class));
    }
}
