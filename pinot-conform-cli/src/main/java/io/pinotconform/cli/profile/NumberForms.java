package io.pinotconform.cli.profile;

import io.pinotconform.config.internal.NumberNotation;
import io.pinotconform.engine.internal.inspect.TypeFits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** Counts the strings at one path that hold a separator, for each notation in which they are numbers. */
public final class NumberForms {
    private static final List<NumberNotation> NOTATIONS = List.of(
            new NumberNotation(".", ","),
            new NumberNotation(",", "."),
            new NumberNotation(".", " "),
            new NumberNotation(",", " "),
            new NumberNotation(".", "'"));

    /** Digits alone, which every notation reads alike; a code such as 01,5; and an IPv4 address. */
    private static final Pattern NO_EVIDENCE =
            Pattern.compile("[+-]?([0-9]*|0[0-9].*)|([12][0-9]{2}|[0-9]{1,2})(\\.[012][0-9]{2}){3}");

    private static final int MAX_CHARS = 64;
    private static final int FEW = 4;

    /** What one notation makes of the strings. */
    public static final class Form {
        private final NumberNotation _notation;
        private long _count;
        private long _fractions;
        private boolean _pastLong;
        private boolean _pastDouble;

        private Form(NumberNotation notation) {
            _notation = notation;
        }

        public NumberNotation notation() {
            return _notation;
        }

        public boolean hasFractions() {
            return _fractions > 0;
        }

        public boolean isPastLong() {
            return _pastLong;
        }

        public boolean isPastDouble() {
            return _pastDouble;
        }
    }

    /** Empty until a string holds a separator, as at most paths none does. */
    private final List<Form> _forms = new ArrayList<>(0);

    /** The strings, such as 1.5, that are numbers with no option and may not be so in a notation. */
    private long _plain;

    /** {@code spelt} is the kind that the string looks like with no option. */
    void add(String written, Kind spelt, TypeFits fits) {
        String text = written.strip();
        if (spelt == Kind.INTEGER
                || text.length() > MAX_CHARS
                || !Kind.startsAsNumber(text)
                || NO_EVIDENCE.matcher(text).matches()) {
            return;
        }
        _plain += spelt == Kind.DECIMAL ? 1 : 0;
        for (Form form : forms()) {
            String number = form._notation.toPlain(text);
            if (number != null) {
                boolean isWhole = Kind.spelt(number) == Kind.INTEGER;
                form._count++;
                form._fractions += isWhole ? 0 : 1;
                form._pastLong |= isWhole && !fits.fills(DataType.LONG, number);
                form._pastDouble = form._pastDouble || !fits.fitsExactly(DataType.DOUBLE, number);
            }
        }
    }

    private List<Form> forms() {
        if (_forms.isEmpty()) {
            NOTATIONS.forEach(notation -> _forms.add(new Form(notation)));
        }
        return _forms;
    }

    void merge(NumberForms other) {
        _plain += other._plain;
        for (int i = 0; i < other._forms.size(); i++) {
            Form own = forms().get(i);
            Form theirs = other._forms.get(i);
            own._count += theirs._count;
            own._fractions += theirs._fractions;
            own._pastLong |= theirs._pastLong;
            own._pastDouble |= theirs._pastDouble;
        }
    }

    private Optional<Form> leader() {
        return _forms.stream()
                .max(Comparator.comparingLong(form -> form._count))
                .filter(form -> form._count > _plain);
    }

    /** The notation that reads more strings than a column with no option does, unless that {@link #isAmbiguous}. */
    public Optional<Form> best() {
        return isAmbiguous() ? Optional.empty() : leader();
    }

    /** How many more strings are numbers in the leading notation than with no option. */
    public long gain() {
        return leader().map(form -> form._count - _plain).orElse(0L);
    }

    /** Whether two notations read as many strings, and as different numbers, as with 1,234 alone. */
    public boolean isAmbiguous() {
        return leader().filter(best -> _forms.stream()
                        .anyMatch(form -> form._count == best._count && form._fractions != best._fractions))
                .isPresent();
    }

    /** Whether a few decimal commas are all that makes many points separate thousands. */
    public boolean restsOnFewCommas() {
        return best().filter(form -> form._notation.decimal().equals(",")).isPresent() && gain() * FEW < _plain;
    }

    /** Whether every decimal point could as well separate thousands, as in 1.234. */
    public boolean pointsMayGroup() {
        return _plain > 0
                && gain() == 0
                && _forms.stream().anyMatch(form -> form._count == _plain && form._fractions == 0);
    }
}
