package io.pinotconform.engine.internal.path;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.context.RequestContextUtils;
import org.apache.pinot.common.request.context.predicate.RegexpLikePredicate;
import org.apache.pinot.common.utils.RegexpPatternConverterUtils;
import org.apache.pinot.common.utils.request.RequestUtils;

/** {@code LIKE} and {@code REGEXP_LIKE} as Pinot has them on a column. A test belongs to one thread. */
public final class TextPatterns {
    /** Pinot's releases differ on this. */
    private static final boolean LIKE_IGNORES_CASE =
            pinots("LIKE", List.of("a")).test("A");

    private TextPatterns() {}

    /** Unlike Pinot's, its wildcards match line breaks, and it does not pass over one at the end of the text. */
    static Predicate<String> like(String pattern) {
        String regex = RegexpPatternConverterUtils.likeToRegexpLike(pattern);
        String anchored = pattern.endsWith("%") || !regex.endsWith("$") ? regex : StringUtils.chop(regex) + "\\z";
        Matcher matcher = Pattern.compile(
                        anchored,
                        Pattern.DOTALL | (LIKE_IGNORES_CASE ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0))
                .matcher("");
        return text -> matcher.reset(text).find();
    }

    /** Whether Pinot's own {@code LIKE} is right for the pattern, in any text. */
    public static boolean isPlainLike(String pattern) {
        return pattern.endsWith("%") && !StringUtils.containsAny(StringUtils.strip(pattern, "%"), '%', '_', '\\');
    }

    /** Takes the expression, and perhaps its flags. */
    static Predicate<String> regexp(List<String> operands) {
        return pinots("REGEXP_LIKE", operands);
    }

    private static Predicate<String> pinots(String operator, List<String> operands) {
        List<Expression> arguments = new ArrayList<>(List.of(RequestUtils.getIdentifierExpression("value")));
        operands.forEach(operand -> arguments.add(RequestUtils.getLiteralExpression(operand)));
        RegexpLikePredicate predicate = (RegexpLikePredicate)
                RequestContextUtils.getFilter(RequestUtils.getFunctionExpression(operator, arguments))
                        .getPredicate();
        org.apache.pinot.common.utils.regex.Matcher matcher =
                predicate.getPattern().matcher("");
        return text -> matcher.reset(text).find();
    }
}
