package io.pinotconform.benchmarks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.utils.JsonUtils;

/** Stores JSON columns as docs/operations.md recommends, alike on every side. */
final class JsonStorage {
    private JsonStorage() {}

    static void compress(TestTable table, String column, boolean jsonIndex) throws IOException {
        ObjectNode field = (ObjectNode) Json.of("{'encodingType':'RAW',"
                + "'indexes':{'forward':{'compressionCodec':'ZSTANDARD','rawIndexWriterVersion':4}}}");
        if (jsonIndex) {
            field.withObject("/indexes/json").put("disableCrossArrayUnnest", true);
        }
        List<FieldConfig> fields =
                new ArrayList<>(ListUtils.emptyIfNull(table.tableConfig().getFieldConfigList()));
        fields.add(JsonUtils.jsonNodeToObject(field.put("name", column), FieldConfig.class));
        table.tableConfig().setFieldConfigList(fields);
    }
}
