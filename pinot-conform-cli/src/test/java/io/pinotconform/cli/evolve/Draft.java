package io.pinotconform.cli.evolve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.TableDefinition;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A table's definition, for a test to change step by step. JSON is written with single quotes. */
final class Draft {
    private final ObjectNode _schema = json("{'schemaName':'t'}");
    private final ObjectNode _table = json("""
            {'tableName':'t','tableType':'OFFLINE','segmentsConfig':{},'tenants':{},'metadata':{},
             'tableIndexConfig':{'nullHandlingEnabled':true},
             'ingestionConfig':{'enrichmentConfigs':[{'enricherType':'schemaConforming','properties':{}}]}}""");

    static Draft withExtras() {
        return new Draft().column("indexableExtras", "JSON").column("unindexableExtras", "JSON");
    }

    static ObjectNode json(String singleQuoted) {
        try {
            return (ObjectNode) JsonFiles.MAPPER.readTree(singleQuoted.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The type is such as {@code INT}, {@code INT[]} or {@code MAP INT}. */
    Draft column(String name, String type) {
        if (type.startsWith("MAP ")) {
            String spec = """
                    {'name':'%s','dataType':'MAP','fieldType':'COMPLEX','childFieldSpecs':{
                     'key':{'name':'key','dataType':'STRING','fieldType':'DIMENSION'},
                     'value':{'name':'value','dataType':'%s','fieldType':'DIMENSION'}}}""";
            _schema.withArrayProperty("complexFieldSpecs").add(json(spec.formatted(name, type.substring(4))));
            _table.withObject("/tableIndexConfig")
                    .withArrayProperty("noDictionaryColumns")
                    .add(name);
            return this;
        }
        _schema.withArrayProperty("dimensionFieldSpecs")
                .addObject()
                .put("name", name)
                .put("dataType", type.replace("[]", ""))
                .put("singleValueField", !type.endsWith("[]"));
        return this;
    }

    /** Adds the time column {@code ts}. */
    Draft time() {
        _schema.withArrayProperty("dateTimeFieldSpecs")
                .add(json("{'name':'ts','dataType':'TIMESTAMP','format':'TIMESTAMP','granularity':'1:MILLISECONDS'}"));
        return set("/segmentsConfig", "{'timeColumnName':'ts'}");
    }

    Draft derived(String name, String type, String function) {
        _table.withArray("/ingestionConfig/transformConfigs")
                .addObject()
                .put("columnName", name)
                .put("transformFunction", function);
        return name.equals("ts") ? time() : column(name, type);
    }

    Draft options(String options) {
        return set("/ingestionConfig/enrichmentConfigs/0/properties", options);
    }

    Draft set(String pointer, String members) {
        _table.withObject(pointer).setAll(json(members));
        return this;
    }

    Draft withoutBlock() {
        _table.withObject("/ingestionConfig").remove("enrichmentConfigs");
        return this;
    }

    TableDefinition definition() {
        return TableDefinition.of("the schema", _schema, "the table", _table);
    }
}
