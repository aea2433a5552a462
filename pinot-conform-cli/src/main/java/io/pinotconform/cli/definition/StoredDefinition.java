package io.pinotconform.cli.definition;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * A schema and its table configs as the user wrote them, with every setting. A hybrid table has two configs. A
 * {@link TableDefinition} is less: one config, as far as it matters for building a segment.
 */
public record StoredDefinition(ObjectNode schema, List<ObjectNode> tables) {
    public static StoredDefinition of(List<TableDefinition> halves) {
        return new StoredDefinition(
                halves.get(0).schemaJson(),
                halves.stream().map(TableDefinition::tableJson).toList());
    }

    /** One definition for each table config. */
    public List<TableDefinition> tableConfigs() {
        return tables.stream()
                .map(table -> TableDefinition.of("the schema", schema, "The table config", table))
                .toList();
    }

    public StoredDefinition copy() {
        return new StoredDefinition(
                schema.deepCopy(), tables.stream().map(ObjectNode::deepCopy).toList());
    }
}
