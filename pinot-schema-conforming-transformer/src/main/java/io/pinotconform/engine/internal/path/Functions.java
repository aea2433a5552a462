package io.pinotconform.engine.internal.path;

import java.lang.reflect.Array;
import java.sql.Timestamp;
import java.util.List;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.exception.BadQueryRequestException;
import org.jspecify.annotations.Nullable;

/** The names of the SQL functions besides those of {@link PathType}, and the rules that both their forms share. */
public final class Functions {
    /** The JSON at a path, from a {@link PathBinding} and its columns. */
    public static final String PATH = "conformPath";
    /** From the same arguments: the value in its column's type. */
    public static final String COLUMN = "conformColumn";
    /** From the same arguments: 1 if the column has the value, 0 if it has not, and -1 if there is none. */
    public static final String FITS = "conformFits";
    /** A column, or NULL in a segment that lacks it. */
    public static final String STORED = "conformStored";
    /** The JSON of any SQL value. */
    public static final String JSON = "conformJson";
    /** 1 if a {@link TextSearch} finds its text in any of the JSON texts after it, and else 0. */
    public static final String FIND = "conformFind";

    /** The JSON of what {@link PathNames} lists. */
    public static final String NAMES = "conformNames";

    /** The texts of a value's elements, as an array. */
    public static final String ARRAY = "conformArray";

    public static final String ONE = "conformOne";
    public static final String PICK = "conformPick";
    public static final String TEST = "conformTest";
    public static final String RELATE = "conformRelate";
    /** An expression for each element of some paths, for an aggregate. */
    public static final String EACH = "conformEach";
    /** The same for GROUP BY, with a stand-in for NULL. */
    public static final String KEY = "conformKey";

    public static final String KEY_VALUE = "conformKeyValue";
    /** A sum of counts, as a LONG. */
    public static final String TOTAL = "conformTotal";
    /** The JSON of {@link ValueOrder#extreme}. */
    public static final String EXTREME = "conformExtreme";

    public static final String RESULT = "conformResult";

    private Functions() {}

    /**
     * The value where an array cannot go by element. One of several elements is refused, and so may be what is no
     * number.
     */
    public static @Nullable PathValue one(@Nullable PathValue value, boolean needsNumber) {
        List<PathValue> elements = value == null ? List.of() : value.elements();
        if (elements.size() > 1) {
            throw notByElement();
        }
        if (needsNumber && !elements.isEmpty() && elements.get(0).number() == null) {
            throw new BadQueryRequestException("MIN and MAX over a window take numbers, and the path has another value."
                    + " Write CAST(... AS DOUBLE) or CAST(... AS TIMESTAMP).");
        }
        return elements.isEmpty() ? null : elements.get(0);
    }

    public static RuntimeException notByElement() {
        return new BadQueryRequestException(
                "A path holds an array, and this query cannot go by element there. Name one element, as in"
                        + " \"items[0].sku\", or aggregate the path in a query of its own.");
    }

    /** The greater value for {@code MAX}, and else the lesser. A missing one does not count. */
    public static @Nullable PathValue pick(@Nullable PathValue left, String which, @Nullable PathValue right) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        return (ValueOrder.compare(left, right) < 0) == which.equals(TextForm.MAX.name()) ? right : left;
    }

    /** A selected {@code MIN} or {@code MAX}, in the type of its column if it has one, and else in its own. */
    public static @Nullable Object result(@Nullable PathValue value, String column) {
        if (value == null || column.equals(DataType.STRING.name())) {
            return value == null ? null : value.text();
        }
        Number number = value.number();
        Long time = number == null
                ? value.time()
                : column.equals(DataType.TIMESTAMP.name()) ? (Long) number.longValue() : null;
        if (time != null || number == null) {
            return time != null ? new Timestamp(time).toString() : value.text();
        }
        return Numbers.isSafe(number) && !(number instanceof Long && column.equals(DataType.LONG.name()))
                ? (Object) number.doubleValue()
                : number;
    }

    public static String @Nullable [] texts(@Nullable PathValue value) {
        return value == null
                ? null
                : value.elements().stream().map(PathValue::text).toArray(String[]::new);
    }

    /** An array of the component type, which is empty for null. */
    public static Object typedArray(Object @Nullable [] elements, Class<?> component) {
        Object array = Array.newInstance(component, elements == null ? 0 : elements.length);
        for (int i = 0; elements != null && i < elements.length; i++) {
            Array.set(array, i, elements[i]);
        }
        return array;
    }

    public static RuntimeException needsLiteral(String function, int position) {
        return new IllegalArgumentException(
                "Argument " + (position + 1) + " of " + function + " must be a string in single quotes.");
    }
}
