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

    /** The index of the extras. The JSON index goes only on the indexable ones. */
    enum Index {
        NONE,
        JSON,
        PATHS
    }

    static void compress(TestTable table, Index index) throws IOException {
        compress(table, "indexableExtras", index);
        compress(table, "unindexableExtras", index == Index.JSON ? Index.NONE : index);
    }

    static void compress(TestTable table, String column, Index index) throws IOException {
        ObjectNode field = (ObjectNode) Json.of("{'encodingType':'RAW',"
                + "'indexes':{'forward':{'compressionCodec':'ZSTANDARD','rawIndexWriterVersion':4}}}");
        if (index == Index.JSON) {
            field.withObject("/indexes/json").put("disableCrossArrayUnnest", true);
        } else if (index == Index.PATHS) {
            field.withObject("/indexes/paths");
        }
        List<FieldConfig> fields =
                new ArrayList<>(ListUtils.emptyIfNull(table.tableConfig().getFieldConfigList()));
        fields.add(JsonUtils.jsonNodeToObject(field.put("name", column), FieldConfig.class));
        table.tableConfig().setFieldConfigList(fields);
    }
}
