package io.pinotconform.cli.migrate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.output.Console;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.config.internal.TableConfigs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.data.Schema;

/** The rewriting of a table config file, which holds one config or the controller's answer for a table. */
public final class Migration {
    /** One table config, before and after. */
    private record Part(String type, ObjectNode before, ObjectNode after) {}

    private final Path _schemaFile;
    private final TableDefinition _old;
    private final Console _console;
    private final List<Part> _parts = new ArrayList<>();
    private final JsonNode _result;

    /** Tells the user of each change as it is made. */
    public Migration(Path schemaFile, Path tableFile, Console console) throws IOException {
        _schemaFile = schemaFile;
        _console = console;
        _old = TableDefinition.read(schemaFile, tableFile);
        Schema schema = _old.schema();
        String name = _old.name();
        ObjectNode file = (ObjectNode) Jackson.TREES.readTree(Files.readAllBytes(tableFile));
        Map<String, ObjectNode> tables = new LinkedHashMap<>();
        TableConfigs.wrapped(file).forEach((type, table) -> {
            if (table instanceof ObjectNode inner) {
                tables.put(type.name(), inner);
            }
        });
        if (tables.isEmpty()) {
            tables.put(file.path("tableType").asText(), file);
        }
        if (tables.values().stream().noneMatch(TableRewrite::usesBuiltIn)) {
            throw new Failure(tableFile + " has no ingestionConfig." + TableRewrite.BUILT_IN
                    + ", so there is nothing to migrate.");
        }
        tables.forEach((type, table) -> {
            console.note(name + " (" + type + "):");
            if (TableRewrite.usesBuiltIn(table)) {
                _parts.add(new Part(
                        type, table, TableRewrite.rewrite(table, schema, note -> console.note(note.indent(2)))));
            } else {
                console.note("  It does not use the built-in, and stays as it is.");
            }
        });
        if (tables.size() == 1) {
            _result = _parts.get(0).after();
        } else {
            _parts.forEach(part -> file.set(part.type(), part.after()));
            _result = file;
        }
    }

    /** The new table config; for a hybrid table both, each under its type. */
    public String result() {
        return _result.toPrettyString();
    }

    /** Runs Pinot's validation and ours, and tells the user what has to change. */
    public boolean validate() {
        boolean valid = true;
        for (Part part : _parts) {
            try {
                TableDefinition migrated = TableDefinition.of(
                        _schemaFile.toString(), _old.schemaJson(), "the new " + part.type() + " config", part.after());
                if (!migrated.columnsWithoutNulls().isEmpty()) {
                    _console.note("warning: null handling is off for some columns of the " + part.type() + " table,"
                            + " so a query may read a missing value as Pinot's default. See docs/limits.md.");
                }
                migrated.validatedPlan();
            } catch (Failure e) {
                valid = false;
                _console.note("error: " + e.getMessage());
            }
        }
        return valid;
    }

    /** Tells the user what each table would store differently for the records of the file. */
    public void compare(Input input) throws IOException {
        input.keepForRereading();
        for (Part part : _parts) {
            Sample sample = new Sample(_old.schema(), part.before(), part.after());
            sample.addAll(input);
            _console.note("\n" + input.name() + " in the " + part.type() + " table: " + sample.report());
        }
    }
}
