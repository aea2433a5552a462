package io.pinotconform.cli.input;

import io.pinotconform.cli.input.TableRows.Cell;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.NumberNotation;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.internal.inspect.Redactor;
import io.pinotconform.engine.internal.inspect.TableInspector;
import io.pinotconform.engine.internal.inspect.TypeFits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;

/** What the table says about the names in a header: how it spells them, whether it drops them, and their types. */
final class TableColumns {
    private final BlockOptions _config;
    private final @Nullable TableInspector _table;
    private final TypeFits _fits = new TypeFits();
    private final Map<String, FieldSpec> _columns = new HashMap<>();
    private final List<String> _paths = new ArrayList<>();

    /** Without a plan, no name is known or dropped. */
    TableColumns(@Nullable ConformPlan plan) {
        if (plan == null) {
            _config = BlockOptions.parse(null);
            _table = null;
            return;
        }
        Layout layout = plan.roles();
        _config = layout.config();
        _table = new TableInspector(layout);
        layout.columnPaths().forEach((name, path) -> {
            _columns.put(path, layout.schema().getFieldSpecFor(name));
            _paths.add(path);
        });
        _paths.addAll(_table.sourceFields());
    }

    boolean isEmpty() {
        return _paths.isEmpty();
    }

    /** How many of the names the table knows, in any letter case. */
    long countKnown(List<String> names) {
        return names.stream()
                .filter(name -> _paths.stream().anyMatch(name.strip()::equalsIgnoreCase))
                .count();
    }

    /** The table's own spelling of a name, so that PASSWORD is dropped and Level fills its column. */
    String spelling(String name) {
        if (_paths.contains(name)) {
            return name;
        }
        for (KeyPattern pattern : _config.secretPaths()) {
            String spelled = spellAs(pattern, name);
            if (pattern.covers(spelled)) {
                return spelled;
            }
        }
        for (String path : _paths) {
            if (path.equalsIgnoreCase(name)) {
                return path;
            }
        }
        return _config.policies().fieldPathsToUnindex().stream()
                .flatMap(pattern -> Stream.of(spellAs(pattern, name)).filter(pattern::covers))
                .findFirst()
                .orElse(name);
    }

    private static String spellAs(KeyPattern pattern, String name) {
        List<String> keys = new ArrayList<>();
        long progress = pattern.start();
        for (String key : KeyPattern.split(name)) {
            String spelled = pattern.nextKeys(progress).stream()
                    .filter(key::equalsIgnoreCase)
                    .findFirst()
                    .orElse(key);
            keys.add(spelled);
            progress = pattern.step(progress, spelled);
        }
        return String.join(".", keys);
    }

    /** Whether the path is dropped or hashed. */
    boolean isSecret(String path) {
        return _config.secretPaths().stream().anyMatch(pattern -> pattern.covers(path));
    }

    /** Whether a cell at the path may be secret, or be parsed into something that is. */
    boolean mayHoldSecret(String path) {
        return isSecret(path)
                || (_config.hasSecrets()
                        && _config.reshape().fieldPathsToParse().stream().anyMatch(pattern -> pattern.covers(path)));
    }

    Redactor redactor() {
        return new Redactor(_config);
    }

    /** Says which cells at a path are written as a JSON number or boolean. All others become strings. */
    Predicate<Cell> literals(String path) {
        FieldSpec column = _columns.get(path);
        TableInspector table = _table;
        if (table == null || column == null || !column.isSingleValueField()) {
            return Cell::isLiteral;
        }
        if (column.getDataType() == FieldSpec.DataType.STRING) {
            return cell -> false;
        }
        NumberNotation notation = _config.policies().numberFormats().get(column.getName());
        if (notation != null) {
            // 1.234 may mean 1234, and the engine applies the notation only to strings.
            return cell -> cell.isLiteral()
                    || (cell.text().equals(notation.toPlain(cell.text()))
                            && _fits.printsBack(column.getDataType(), cell.text()));
        }
        // Digits may be a date, as for the pattern yyyyMMdd, and the engine reads dates only from strings.
        return cell -> (cell.isLiteral() || _fits.printsBack(column.getDataType(), cell.text()))
                && !table.readsAsDate(column.getName(), cell.text());
    }
}
