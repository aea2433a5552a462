package io.pinotconform.query;

import static io.pinotconform.query.Trees.call;

import io.pinotconform.config.PathPattern;
import io.pinotconform.engine.internal.path.PathTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.utils.BytesUtils;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.sql.FilterKind;
import org.jspecify.annotations.Nullable;

/** A predicate whose subject is a path, and whose other operands are literals. Immutable. */
final class PathPredicate {
    /** Pinot's name for each predicate that a path can take, and the operator of its {@link PathTest}. */
    static final Map<String, String> OPERATORS = Map.ofEntries(
            Map.entry("EQUALS", "="),
            Map.entry("NOT_EQUALS", "<>"),
            Map.entry("GREATER_THAN", ">"),
            Map.entry("GREATER_THAN_OR_EQUAL", ">="),
            Map.entry("LESS_THAN", "<"),
            Map.entry("LESS_THAN_OR_EQUAL", "<="),
            Map.entry("BETWEEN", "BETWEEN"),
            Map.entry("IN", "IN"),
            Map.entry("NOT_IN", "NOT IN"),
            Map.entry("LIKE", "LIKE"),
            Map.entry("REGEXP_LIKE", "REGEXP_LIKE"),
            Map.entry("IS_NULL", PathTest.IS_NOT_NULL),
            Map.entry("IS_NOT_NULL", PathTest.IS_NOT_NULL));

    /** Keys that a filter of {@code JSON_MATCH} can name as they are. */
    private static final Pattern PLAIN_PATH = Pattern.compile("[\\p{L}\\p{N}_@#$:/ -]+(\\.[\\p{L}\\p{N}_@#$:/ -]+)*");

    /** Whole numbers that have one spelling in the index. Zero has two in JSON. */
    private static final Pattern PLAIN_WHOLE = Pattern.compile("-?[1-9][0-9]*");

    /**
     * Strings that the index holds just where the value's text is the same: no number, container, quote or odd control.
     */
    private static final Pattern PLAIN_TEXT =
            Pattern.compile("(?s)(?!-?[0-9.]+([eE][-+]?[0-9]+)?$|-?Infinity$|[\\[{]|.*\\$SKIPPED\\$)"
                    + "[\\t\\n\\x20-\\x26\\x28-\\x{D7FF}]+");

    /** What the index may hold for a whole number, besides its plain spelling. */
    private static final String NOT_PLAIN_WHOLE = "(?s).*[^0-9-].*|-?0.*";

    private final PathSources _sources;
    private final String _operator;
    private final boolean _isNegated;
    private final List<@Nullable Object> _operands = new ArrayList<>();

    PathPredicate(PathSources sources, String pinotsOperator, List<Expression> literals) {
        _sources = sources;
        _operator = Objects.requireNonNull(OPERATORS.get(pinotsOperator));
        _isNegated = pinotsOperator.equals("IS_NULL");
        for (Expression literal : literals) {
            Object value = Trees.literal(literal);
            _operands.add(value instanceof byte[] ? BytesUtils.toHexString((byte[]) value) : value);
        }
    }

    /** The rows for which it is true, or else those for which it is false. It is never NULL. */
    Expression is(boolean truth) {
        return is(_sources, truth);
    }

    private Expression is(PathSources sources, boolean truth) {
        List<@Nullable Object> test = new ArrayList<>(_operands);
        test.add(0, _operator);
        // Pinot's two engines differ on two apostrophes in a row.
        String json = JsonUtils.objectToJsonNode(test).toString().replace("'", "\\u0027");
        return Trees.equal(sources.test(json), truth != _isNegated ? PathTest.TRUE : PathTest.FALSE);
    }

    /**
     * The same rows as {@code is(true)}, found through the JSON index as far as it can tell. The index has no entry for
     * an object, so it helps only where an object cannot match.
     */
    Expression matches() {
        boolean isEquality = _operator.equals("=") || _operator.equals("IN");
        boolean takesOnlyScalars = isEquality
                ? _operands.stream()
                        .noneMatch(operand -> operand instanceof String && ((String) operand).startsWith("{"))
                : !_operands.isEmpty() && _operands.stream().noneMatch(String.class::isInstance);
        if (!takesOnlyScalars
                || _operator.endsWith("LIKE")
                || _sources.each().stream().noneMatch(PathPredicate::canUseIndex)) {
            return is(true);
        }
        List<Expression> alternatives = new ArrayList<>();
        for (PathSources.Source source : _sources.each()) {
            Expression test = is(new PathSources(List.of(source)), true);
            if (canUseIndex(source)) {
                addIndexed(alternatives, source, isEquality, test);
            } else if (source._json.isSetIdentifier()) {
                alternatives.add(call("AND", call("IS_NOT_NULL", source._json.deepCopy()), test));
            } else {
                alternatives.add(test);
            }
        }
        return Trees.join(FilterKind.OR, alternatives);
    }

    private static boolean canUseIndex(PathSources.Source source) {
        return source._isIndexed && PLAIN_PATH.matcher(source._path).matches() && !source._path.contains("$index");
    }

    /** The index answers for plain values. The rows that it leaves in doubt, such as those with an array, are read. */
    private void addIndexed(
            List<Expression> alternatives, PathSources.Source source, boolean isEquality, Expression test) {
        String key = "\"$." + source._path + "\"";
        List<String> inDoubt = new ArrayList<>();
        if (isEquality && _operands.stream().allMatch(PathPredicate::isPlain)) {
            String values =
                    _operands.stream().map(operand -> "'" + operand + "'").collect(Collectors.joining(","));
            alternatives.add(
                    jsonMatch(source, key + (_operands.size() == 1 ? " = " + values : " IN (" + values + ")")));
            if (!_operands.stream().allMatch(String.class::isInstance)) {
                inDoubt.add("REGEXP_LIKE(" + key + ", '" + NOT_PLAIN_WHOLE + "')");
            }
        } else {
            inDoubt.add(key + " IS NOT NULL");
        }
        StringBuilder parent = new StringBuilder("$");
        // The extras are always an object, but a JSON column can be an array itself.
        if (source._mayBeArray) {
            inDoubt.add("\"$.$index\" IS NOT NULL");
        }
        for (String part : PathPattern.split(source._path)) {
            inDoubt.add("\"" + parent.append('.').append(part) + ".$index\" IS NOT NULL");
        }
        alternatives.add(call("AND", jsonMatch(source, String.join(" OR ", inDoubt)), test));
    }

    private static boolean isPlain(@Nullable Object operand) {
        boolean isWhole = (operand instanceof String || operand instanceof Integer || operand instanceof Long)
                && PLAIN_WHOLE.matcher(operand.toString()).matches();
        return isWhole
                || (operand instanceof String
                        && PLAIN_TEXT.matcher((String) operand).matches());
    }

    private static Expression jsonMatch(PathSources.Source source, String filter) {
        return call("JSON_MATCH", source._json.deepCopy(), RequestUtils.getLiteralExpression(filter));
    }
}
