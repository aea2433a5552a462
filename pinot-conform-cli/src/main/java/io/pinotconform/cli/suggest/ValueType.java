package io.pinotconform.cli.suggest;

import io.pinotconform.cli.profile.Kind;
import io.pinotconform.cli.profile.NumberForms;
import io.pinotconform.cli.profile.ValueStats;
import io.pinotconform.config.internal.NumberNotation;
import java.util.Optional;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The type of column that some values call for.
 *
 * @param notation the entry in {@code numberFormats} that they need
 * @param fitting how many of them the column takes
 */
record ValueType(DataType type, @Nullable NumberNotation notation, long fitting) {
    /** How many of the values a column must take. Words such as NA do not count against it. */
    static double needed(ValueStats values) {
        return Math.max(1, values.present() * ColumnChooser.STABLE_SHARE);
    }

    /** A string counts for the type that it looks like, since a LONG column reads "200" too. */
    static Optional<ValueType> of(ValueStats values) {
        if (values.isZeroPadded() && values.share(Kind.TEXT, Kind.INTEGER) >= ColumnChooser.STABLE_SHARE) {
            return Optional.of(plain(DataType.STRING, values));
        }
        return Optional.of(plain(DataType.BOOLEAN, values))
                .filter(type -> type.fitting() >= needed(values))
                .or(() -> Optional.of(numeric(values)).filter(type -> type.fitting() >= needed(values)))
                .or(() -> Optional.of(plain(DataType.STRING, values)).filter(type -> areStrings(values)));
    }

    static ValueType plain(DataType type, ValueStats values) {
        return new ValueType(type, null, values.filling(type));
    }

    /** Whole numbers are LONG however small they were, because counts and ids grow, and a column's type cannot. */
    static ValueType numeric(ValueStats values) {
        NumberForms.Form form = values.numbers().best().orElse(null);
        if (form == null) {
            boolean hasFractions = values.count(Kind.DECIMAL) + values.textsSpelling(Kind.DECIMAL) > 0;
            return plain(widest(hasFractions, values.isPastLong(), values.isPastDouble()), values);
        }
        DataType type = widest(
                form.hasFractions() || values.hasUnquotedFractions(),
                form.isPastLong() || values.isPastLong(),
                form.isPastDouble() || values.isPastDouble());
        return new ValueType(type, form.notation(), numbersAmong(values));
    }

    /** The values that are numbers in some one notation. */
    static long numbersAmong(ValueStats values) {
        return values.filling(DataType.BIG_DECIMAL) + values.numbers().gain();
    }

    private static DataType widest(boolean hasFractions, boolean isPastLong, boolean isPastDouble) {
        if (hasFractions) {
            return isPastDouble ? DataType.BIG_DECIMAL : DataType.DOUBLE;
        }
        return isPastLong ? DataType.BIG_DECIMAL : DataType.LONG;
    }

    /** Also numbers whose notation is in doubt, and a time that is sometimes a number and sometimes a date. */
    private static boolean areStrings(ValueStats values) {
        long iso = values.times().iso();
        return values.strings() >= Math.max(1, values.count() * ColumnChooser.STABLE_SHARE)
                || (values.numbers().isAmbiguous() && numbersAmong(values) >= needed(values))
                || (iso > 0 && iso + values.count(Kind.INTEGER) + values.count(Kind.DECIMAL) >= needed(values));
    }
}
