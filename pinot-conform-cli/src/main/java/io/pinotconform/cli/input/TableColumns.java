package io.pinotconform.cli.input;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.primitives.Longs;
import io.pinotconform.cli.input.TableRows.Cell;
import io.pinotconform.config.DateFormats;
import io.pinotconform.config.PathPattern;
import io.pinotconform.config.TableLayout;
import io.pinotconform.engine.ConformPlan;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec;

/** What the table says about the names in a header: how it spells them, whether it drops them, and their types. */
final class TableColumns {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,20}\\.\\d{1,20}(E-?\\d{1,3})?");
    private static final Pattern PLAIN_DECIMAL = Pattern.compile("-?\\d{1,500}(\\.\\d{1,500})?");

    private final TableLayout _layout;
    private final Map<String, FieldSpec> _columns = new HashMap<>();
    private final List<String> _paths = new ArrayList<>();

    TableColumns(ConformPlan plan) {
        _layout = plan.layout();
        _layout.columnPaths().forEach((name, path) -> {
            _columns.put(path, _layout.schema().getFieldSpecFor(name));
            _paths.add(path);
        });
        _paths.addAll(plan.newConformer().sourceFields());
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
        for (PathPattern pattern : _layout.config().fieldPathsToDrop()) {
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
        return _layout.config().policies().fieldPathsToUnindex().stream()
                .flatMap(pattern -> Stream.of(spellAs(pattern, name)).filter(pattern::covers))
                .findFirst()
                .orElse(name);
    }

    private static String spellAs(PathPattern pattern, String name) {
        List<String> keys = new ArrayList<>();
        long progress = pattern.start();
        for (String key : PathPattern.split(name)) {
            String spelled = pattern.nextKeys(progress).stream()
                    .filter(key::equalsIgnoreCase)
                    .findFirst()
                    .orElse(key);
            keys.add(spelled);
            progress = pattern.step(progress, spelled);
        }
        return String.join(".", keys);
    }

    boolean isDropped(String path) {
        return _layout.config().fieldPathsToDrop().stream().anyMatch(pattern -> pattern.covers(path));
    }

    /** Says which cells at a path are written as a JSON number or boolean. All others are text. */
    Predicate<Cell> literals(String path) {
        FieldSpec column = _columns.get(path);
        if (column == null || !column.isSingleValueField()) {
            return Cell::isLiteral;
        }
        if (column.getDataType() == FieldSpec.DataType.STRING) {
            return cell -> false;
        }
        DateFormats dates = _layout.config().policies().dateFormats().getOrDefault(column.getName(), DateFormats.NONE);
        return cell ->
                (cell.isLiteral() || printsBack(column.getDataType(), cell.text())) && !isDate(dates, cell.text());
    }

    /** Digits may be a date, as for the pattern yyyyMMdd, and the engine reads dates from text only. */
    private static boolean isDate(DateFormats dates, String text) {
        return !dates.patterns().isEmpty()
                && dates.patterns().stream().anyMatch(pattern -> {
                    ParsePosition position = new ParsePosition(0);
                    return pattern.parseUnresolved(text, position) != null && position.getIndex() == text.length();
                });
    }

    /** Whether restore prints the value of this text, in a column of the type, as the same text. */
    private static boolean printsBack(FieldSpec.DataType type, String text) {
        return switch (type) {
            case INT, LONG, TIMESTAMP -> {
                Long value = Longs.tryParse(text);
                yield value != null
                        && value.toString().equals(text)
                        && (type != FieldSpec.DataType.INT || value == value.intValue());
            }
            case FLOAT ->
                NUMBER.matcher(text).matches()
                        && NumberOutput.toString(Float.parseFloat(text), true).equals(text);
            case DOUBLE ->
                NUMBER.matcher(text).matches()
                        && NumberOutput.toString(Double.parseDouble(text), true).equals(text);
            case BIG_DECIMAL ->
                PLAIN_DECIMAL.matcher(text).matches()
                        && new BigDecimal(text)
                                .stripTrailingZeros()
                                .toPlainString()
                                .equals(text);
            case BOOLEAN -> text.equals("true") || text.equals("false");
            default -> false;
        };
    }
}
