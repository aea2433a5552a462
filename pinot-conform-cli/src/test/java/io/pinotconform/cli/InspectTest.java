package io.pinotconform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.internal.inspect.TableInspector;
import io.pinotconform.engine.internal.inspect.TypeFits;
import java.io.IOException;
import java.util.Objects;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The answers that the command line gets without a record are those that a record gets. */
public class InspectTest {
    private static ConformPlan plan() throws IOException {
        Schema schema = new Schema.SchemaBuilder()
                .setSchemaName("t")
                .addSingleValueDimension("indexableExtras", DataType.JSON)
                .addSingleValueDimension("unindexableExtras", DataType.JSON)
                .addSingleValueDimension("n", DataType.LONG)
                .addSingleValueDimension("doc", DataType.JSON)
                .addSingleValueDimension("kept", DataType.JSON)
                .addSingleValueDimension("clp", DataType.STRING)
                .addSingleValueDimension("plain", DataType.STRING)
                .build();
        return ConformPlan.of(JsonUtils.stringToObject("""
                {"tableName": "t", "tableType": "OFFLINE", "segmentsConfig": {}, "tenants": {}, "metadata": {},
                 "tableIndexConfig": {"nullHandlingEnabled": true},
                 "fieldConfigList": [{"name": "clp", "encodingType": "RAW", "compressionCodec": "CLP"}],
                 "ingestionConfig": {"enrichmentConfigs": [{"enricherType": "schemaConforming", "properties": {
                   "fieldPathsToDrop": ["secret"], "fieldPathsToUnindex": ["*.blob"],
                   "fieldPathsToSkipStorage": ["skipped"], "fieldPathsToPreserveInput": ["kept"]}}]}}
                """, TableConfig.class), schema);
    }

    @DataProvider
    Object[][] paths() {
        return new Object[][] {
            {"n", "n"},
            {"n.x", "indexableExtras"},
            {"other", "indexableExtras"},
            {"a_noIndex.b", "unindexableExtras"},
            {"a.blob.c", "unindexableExtras"},
            {"doc.x", "doc"},
            {"doc.x_noIndex", "unindexableExtras"},
            {"kept.x_noIndex", "kept"},
            {"kept.blob", "kept"},
            {"secret.x", ""},
            {"skipped", ""}
        };
    }

    @Test(dataProvider = "paths")
    public void aPathGoesWhereItsValueDoes(String path, String column) throws IOException {
        ConformPlan plan = plan();
        byte[] record = ("{\"" + path.replace(".", "\":{\"") + "\":1" + "}".repeat(path.split("\\.", -1).length))
                .getBytes(UTF_8);
        Conformer conformer = plan.newConformer();
        conformer.conform(record, 0, record.length, new GenericRow());
        assertEquals(conformer.explain().get(0).destination(), column);
        TableInspector table = new TableInspector(plan.roles());
        assertEquals(Objects.toString(table.columnOf(path), ""), column);
        assertEquals(table.lacksColumn(path), column.equals("indexableExtras"));
    }

    @Test
    public void aClpColumnDoesNotHoldItsPlaceholders() throws IOException {
        TableInspector table = new TableInspector(plan().roles());
        byte[] json = "\"a\\u0011b\"".getBytes(UTF_8);
        assertEquals(table.fitsExactly("plain", json), true);
        assertEquals(table.fitsExactly("clp", json), false);
    }

    @DataProvider
    Object[][] cells() {
        return new Object[][] {
            {DataType.INT, "2147483647", true},
            {DataType.INT, "2147483648", false},
            {DataType.LONG, "007", false},
            {DataType.LONG, "-", false},
            {DataType.LONG, "-0", false},
            {DataType.LONG, "", false},
            {DataType.FLOAT, "0.1", true},
            {DataType.DOUBLE, "1.5", true},
            {DataType.DOUBLE, "1.50", false},
            {DataType.BIG_DECIMAL, "100", true},
            {DataType.BIG_DECIMAL, "1.50", false},
            {DataType.BOOLEAN, "true", true},
            {DataType.BOOLEAN, "1", false},
            {DataType.BOOLEAN, "tea", false},
            {DataType.JSON, "1", false}
        };
    }

    @Test(dataProvider = "cells")
    public void aCellPrintsBackOnlyInItsColumnsOwnSpelling(DataType type, String cell, boolean printsBack) {
        assertEquals(new TypeFits().printsBack(type, cell), printsBack);
    }
}
