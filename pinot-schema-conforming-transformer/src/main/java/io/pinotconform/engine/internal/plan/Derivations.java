package io.pinotconform.engine.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.compat.FunctionArguments;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.StorageOptions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.FunctionContext;
import org.apache.pinot.common.request.context.RequestContextUtils;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/** Tells what Pinot computes each derived column from. Immutable. */
public final class Derivations {
    /** The path of the whole record, which a function has if it reads the extras or the merged text. */
    public static final String WHOLE_RECORD = "";

    /** The functions, as Pinot spells them once parsed, whose result does not show their arguments. */
    private static final Pattern ONE_WAY = Pattern.compile(
            "sha\\d*|md[25]|(murmur|city|fnv).*|adler32|crc32c?|length|is(not)?null|(not)?equals|(not)?in");

    private static final Set<String> TO_JSON = Set.of("jsonformat", "tojsonmapstr");

    private final Layout _layout;

    /** The arguments of each function, by the name of its result. That need not be a column. */
    private final Map<String, List<String>> _arguments = new HashMap<>();

    /** Those of the functions that are written in SQL. */
    private final Map<String, ExpressionContext> _expressions = new HashMap<>();

    @SuppressWarnings("deprecation")
    public Derivations(Layout layout) {
        _layout = layout;
        for (FieldSpec column : layout.schema().getAllFieldSpecs()) {
            if (column.getTransformFunction() != null) {
                add(column.getName(), column.getTransformFunction());
            } else if (layout.isDerived(column.getName())) {
                _arguments.put(column.getName(), FunctionArguments.of(column));
            }
        }
        ListUtils.emptyIfNull(layout.ingestionConfig().getTransformConfigs())
                .forEach(transform -> add(transform.getColumnName(), transform.getTransformFunction()));
        ListUtils.emptyIfNull(layout.ingestionConfig().getEnrichmentConfigs()).forEach(this::add);
    }

    private void add(EnrichmentConfig enricher) {
        if ("generateColumn".equals(enricher.getEnricherType())) {
            JsonNode functions = enricher.getProperties().path("fieldToFunctionMap");
            functions
                    .fieldNames()
                    .forEachRemaining(name -> add(name, functions.get(name).asText()));
        } else if ("clpEnricher".equals(enricher.getEnricherType())) {
            for (JsonNode field : enricher.getProperties().path("fields")) {
                List.of("_logtype", "_dictionaryVars", "_encodedVars")
                        .forEach(suffix -> _arguments.put(field.asText() + suffix, List.of(field.asText())));
            }
        }
    }

    private void add(String result, String function) {
        _arguments.put(result, FunctionArguments.of(function));
        if (!function.startsWith("Groovy")) {
            _expressions.put(result, RequestContextUtils.getExpression(function));
        }
    }

    /** The names that Pinot computes. They need not be columns. */
    public Set<String> results() {
        return Set.copyOf(_arguments.keySet());
    }

    /** The derived columns that can show a value of the record. The table's time and a BOOLEAN do not count. */
    public List<String> valueColumns() {
        String time = _layout.tableConfig().getValidationConfig().getTimeColumnName();
        return _layout.schema().getPhysicalColumnNames().stream()
                .filter(column -> _layout.isDerived(column) && !column.equals(time))
                .filter(column -> _layout.schema().getFieldSpecFor(column).getDataType() != FieldSpec.DataType.BOOLEAN)
                .collect(Collectors.toList());
    }

    /** Throws a {@link ConfigException} if a derived column would store what the table drops. */
    public static void refuseStoringDropped(Layout layout) {
        if (layout.config().fieldPathsToDrop().isEmpty()) {
            return;
        }
        Derivations derivations = new Derivations(layout);
        List<String> problems = new ArrayList<>();
        for (String column : derivations.valueColumns()) {
            derivations.follow(column, derivations::shownArguments, false).stream()
                    .filter(derivations::isDropped)
                    .forEach(path -> problems.add("Column '" + column + "' is computed from '" + path
                            + "', which fieldPathsToDrop covers, so it would store the dropped value. Remove the column"
                            + " and its function, or move the path to fieldPathsToHash. If the value is no secret, move"
                            + " the path to fieldPathsToSkipStorage."));
        }
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
    }

    /** The fields that the column's function reads, also by way of other derived columns. */
    public Set<String> fieldsBehind(String column) {
        return follow(column, this::arguments, true);
    }

    /**
     * The paths whose values can reach the column: its own, and those of {@link #fieldsBehind}. Dropped ones are left
     * out, as no column shows them.
     */
    public Set<String> pathsBehind(String column) {
        return Stream.concat(Stream.of(column), fieldsBehind(column).stream().filter(field -> !isDropped(field)))
                .map(this::pathOf)
                .collect(Collectors.toSet());
    }

    /**
     * The paths that a column's function reads here and no longer under {@code next}, and that a new drop or hash
     * pattern of {@code next} reaches. A rewrite could not tell that stored values came from them.
     */
    public List<String> pathsHiddenFromScrub(String column, Layout next) {
        List<String> known =
                _layout.config().secretPaths().stream().map(Object::toString).collect(Collectors.toList());
        Set<String> stillRead = new Derivations(next).fieldsBehind(column);
        return fieldsBehind(column).stream()
                .filter(field -> !stillRead.contains(field) && !_arguments.containsKey(field))
                .map(this::pathOf)
                .filter(path -> !_layout.config().reshape().hashes(path))
                .filter(path -> next.config().secretPaths().stream()
                        .anyMatch(rule ->
                                !known.contains(rule.toString()) && (path.equals(WHOLE_RECORD) || rule.reaches(path))))
                .collect(Collectors.toList());
    }

    /** The path whose value the column holds as JSON, or null if its function does anything else. */
    public @Nullable String pathCopiedAsJson(String column) {
        ExpressionContext expression = _expressions.get(column);
        FunctionContext call = expression == null ? null : expression.getFunction();
        String field = call != null && TO_JSON.contains(call.getFunctionName())
                ? call.getArguments().get(0).getIdentifier()
                : null;
        return field == null || _layout.isDerived(field) ? null : pathOf(field);
    }

    /** The fields that the column's function read at ingestion, and that a stored row may no longer have. */
    public List<String> lostFieldsBehind(String column) {
        return follow(column, this::arguments, false).stream()
                .filter(this::isLost)
                .collect(Collectors.toList());
    }

    /** Whether the field has neither a column nor a function, and the extras may lack it too. */
    boolean isLost(String field) {
        return !_layout.schema().hasColumn(field)
                && !_layout.isDerived(field)
                && (isDropped(field) || StreamDataDecoderImpl.isSpecialKeyType(field) || isSkipped(field));
    }

    /** Whether two paths are the same, or one lies below the other. */
    public static boolean overlap(String one, String other) {
        return isWithin(one, other) || isWithin(other, one);
    }

    private static boolean isWithin(String path, String outer) {
        return outer.equals(WHOLE_RECORD)
                || (path.startsWith(outer) && (path.length() == outer.length() || path.charAt(outer.length()) == '.'));
    }

    private boolean isSkipped(String path) {
        StorageOptions storage = _layout.config().storage();
        return !storage.enableIndexableExtras()
                || !storage.enableUnindexableExtras()
                || storage.fieldPathsToSkipStorage().stream().anyMatch(skipped -> overlap(skipped, path));
    }

    /** No column can have a dropped path, so the field is the path. */
    private boolean isDropped(String field) {
        return !_layout.schema().hasColumn(field)
                && !StreamDataDecoderImpl.isSpecialKeyType(field)
                && _layout.config().drops(field);
    }

    private String pathOf(String field) {
        boolean isWhole = Stream.of(_layout.indexableExtras(), _layout.unindexableExtras(), _layout.mergedTextIndex())
                .anyMatch(column -> column != null && column.getName().equals(field));
        return isWhole
                ? WHOLE_RECORD
                : _layout.columnPaths()
                        .getOrDefault(field, _layout.copiedPaths().getOrDefault(field, field));
    }

    private Set<String> follow(String column, Function<String, List<String>> arguments, boolean throughColumns) {
        Set<String> fields = new TreeSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(column));
        while (!open.isEmpty()) {
            for (String field : arguments.apply(open.pop())) {
                if (fields.add(field) && (throughColumns || !_layout.schema().hasColumn(field))) {
                    open.add(field);
                }
            }
        }
        return fields;
    }

    private List<String> arguments(String result) {
        return _arguments.getOrDefault(result, List.of());
    }

    private List<String> shownArguments(String result) {
        ExpressionContext expression = _expressions.get(result);
        return expression == null ? arguments(result) : shownBy(expression).collect(Collectors.toList());
    }

    private static Stream<String> shownBy(ExpressionContext expression) {
        FunctionContext call = expression.getFunction();
        if (call == null) {
            return Stream.ofNullable(expression.getIdentifier());
        }
        return ONE_WAY.matcher(call.getFunctionName().replace("_", "")).matches()
                ? Stream.empty()
                : call.getArguments().stream().flatMap(Derivations::shownBy);
    }
}
