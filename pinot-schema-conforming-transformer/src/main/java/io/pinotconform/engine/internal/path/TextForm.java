package io.pinotconform.engine.internal.path;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The strings that {@code conformText} makes of a value, so that Pinot can sort, join and aggregate it. */
public enum TextForm {
    /** Sorts as {@link ValueOrder} says. */
    ORDER,
    /** The same, but a missing value gives a key too, since Pinot cannot work out a null string for a group. */
    NULLS_LOW,
    NULLS_HIGH,
    /** Is the same for values that are equal. */
    IDENTITY,
    MIN,
    MAX,
    /** The JSON of a number, or of a time's epoch milliseconds. */
    MILLIS;

    public @Nullable String read(@Nullable PathValue value) {
        if (value == null) {
            return this == NULLS_LOW
                    ? ValueOrder.FIRST
                    : this == NULLS_HIGH ? ValueOrder.LAST : this == MILLIS ? "null" : null;
        }
        switch (this) {
            case IDENTITY:
                Instant time = value.isoTime();
                return time == null
                        ? value.text()
                        : PathValue.ofTime(time.toEpochMilli()).text();
            case MIN:
            case MAX:
                return ValueOrder.extremeOf(value, this == MAX);
            case MILLIS:
                return value.isoTime() == null ? value.json() : String.valueOf(value.time());
            default:
                return ValueOrder.keyOf(value);
        }
    }
}
