package io.pinotconform.index;

import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.common.request.context.predicate.RangePredicate;
import org.apache.pinot.common.request.context.predicate.RegexpLikePredicate;
import org.apache.pinot.common.utils.regex.Matcher;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** A predicate that must look at each value of a key: a regular expression or a range. It belongs to one thread. */
final class ValueTest {
    private final Predicate _predicate;
    private java.util.function.@Nullable Predicate<String> _test;

    ValueTest(Predicate predicate) {
        if (!(predicate instanceof RegexpLikePredicate || predicate instanceof RangePredicate)) {
            throw new IllegalStateException("A JSON filter cannot hold " + predicate);
        }
        _predicate = predicate;
    }

    /** As in Pinot's index, a numeric range throws on a value that is no number. */
    boolean accepts(String value) {
        if (_test == null) {
            // Only now, so that a bad pattern or bound fails no query that it would not fail in Pinot's index.
            _test = compile();
        }
        return _test.test(value);
    }

    private java.util.function.Predicate<String> compile() {
        if (_predicate instanceof RegexpLikePredicate) {
            Matcher matcher = ((RegexpLikePredicate) _predicate).getPattern().matcher("");
            return value -> matcher.reset(value).matches();
        }
        RangePredicate range = (RangePredicate) _predicate;
        DataType type = range.getRangeDataType().isNumeric() ? DataType.DOUBLE : DataType.STRING;
        Object lower = bound(type, range.getLowerBound());
        Object upper = bound(type, range.getUpperBound());
        int aboveLower = range.isLowerInclusive() ? 0 : 1;
        int belowUpper = range.isUpperInclusive() ? 0 : -1;
        return text -> {
            Object value = type.convert(text);
            return (lower == null || type.compare(value, lower) >= aboveLower)
                    && (upper == null || type.compare(value, upper) <= belowUpper);
        };
    }

    private static @Nullable Object bound(DataType type, String text) {
        return text.equals(RangePredicate.UNBOUNDED) ? null : type.convert(text);
    }
}
