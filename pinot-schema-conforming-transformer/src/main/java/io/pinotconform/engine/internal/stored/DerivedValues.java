package io.pinotconform.engine.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.plan.Derivations;
import io.pinotconform.json.JsonText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Finds the derived columns of a stored row that show what a table's rules cover. It belongs to one thread. */
public final class DerivedValues {
    /** A shorter value could be part of a derived string by chance. */
    private static final int MIN_PART_CHARS = 6;

    private final SecretRules _rules;

    /** Empty if the table has no rules. */
    private final List<Derived> _columns = new ArrayList<>();

    private static final class Derived {
        private final String _name;
        private final Set<String> _fields;
        private final Set<String> _paths;
        private final List<String> _lostFields;
        private final @Nullable String _copiedPath;

        Derived(String name, Derivations derivations) {
            _name = name;
            _fields = derivations.fieldsBehind(name);
            _paths = derivations.pathsBehind(name);
            _lostFields = derivations.lostFieldsBehind(name);
            _copiedPath = derivations.pathCopiedAsJson(name);
        }

        @Nullable
        Object valueIn(GenericRow row) {
            return row.isNullValue(_name) ? null : row.getValue(_name);
        }
    }

    public DerivedValues(Layout layout, SecretRules rules) {
        _rules = rules;
        if (layout.config().hasSecrets()) {
            Derivations derivations = new Derivations(layout);
            derivations.valueColumns().forEach(name -> _columns.add(new Derived(name, derivations)));
        }
    }

    /** Whether a derived value shows a covered value in itself, whatever the row's record holds. */
    public boolean showCoveredValue(GenericRow stored) {
        for (Derived column : _columns) {
            Object value = column.valueIn(stored);
            if (value != null
                    && (isCoveredCopy(column, value) || !_rules.redact(value).equals(value))) {
                return true;
            }
        }
        return false;
    }

    /**
     * The columns to compute again, because they were computed from what the rules take out of the row's record. Throws
     * a {@link ConfigException} if one cannot be.
     */
    public Set<String> staleIn(GenericRow stored, byte[] record) {
        if (_columns.isEmpty()) {
            return Set.of();
        }
        Set<String> stale = new TreeSet<>();
        // An earlier release scrubbed the record and left such a copy.
        addIf(stale, stored, column -> isCoveredCopy(column, column.valueIn(stored)));
        if (_rules.coverPartOf(record)) {
            _rules.forEachCovered(
                    record,
                    (path, text) -> addIf(
                            stale,
                            stored,
                            column -> column._paths.stream().anyMatch(read -> Derivations.overlap(read, path))
                                    // The value may come from a function that the column no longer has.
                                    || quotes(column.valueIn(stored), text)));
        }
        return withDependants(stale, stored);
    }

    /** The same for a row whose reject was scrubbed. */
    public Set<String> staleInReject(GenericRow stored, String rejectColumn) {
        Set<String> stale = new TreeSet<>();
        addIf(stale, stored, column -> column._fields.contains(rejectColumn));
        return withDependants(stale, stored);
    }

    /** Redacts the derived strings, in which a function may have joined the parts of a match. */
    public void redact(GenericRow row) {
        for (Derived column : _columns) {
            Object value = column.valueIn(row);
            if (value != null) {
                row.putValue(column._name, _rules.redact(value));
            }
        }
    }

    private Set<String> withDependants(Set<String> stale, GenericRow stored) {
        addIf(stale, stored, column -> !Collections.disjoint(column._fields, stale));
        for (Derived column : _columns) {
            if (stale.contains(column._name) && !column._lostFields.isEmpty()) {
                throw new ConfigException(List.of("Column '" + column._name + "' was computed from a value that is now"
                        + " dropped, hashed or redacted. It cannot be computed again, because its function also reads "
                        + column._lostFields + ", which the table does not store. Remove the column and its"
                        + " function."));
            }
        }
        return stale;
    }

    private void addIf(Set<String> stale, GenericRow stored, Predicate<Derived> isStale) {
        for (Derived column : _columns) {
            if (!stale.contains(column._name) && column.valueIn(stored) != null && isStale.test(column)) {
                stale.add(column._name);
            }
        }
    }

    private boolean isCoveredCopy(Derived column, @Nullable Object value) {
        String path = column._copiedPath;
        if (path == null || !(value instanceof String) || !JsonText.isContainer((String) value)) {
            return false;
        }
        String record = path.equals(Derivations.WHOLE_RECORD)
                ? (String) value
                : "{" + TextNode.valueOf(path) + ":" + value + "}";
        return record.startsWith("{") && _rules.coverPartOf(record.getBytes(UTF_8));
    }

    private static boolean quotes(@Nullable Object value, String text) {
        if (value == null || text.length() < MIN_PART_CHARS) {
            return false;
        }
        return value instanceof Object[]
                ? Arrays.stream((Object[]) value).anyMatch(each -> quotes(each, text))
                : StringUtils.containsIgnoreCase(value.toString(), text);
    }
}
