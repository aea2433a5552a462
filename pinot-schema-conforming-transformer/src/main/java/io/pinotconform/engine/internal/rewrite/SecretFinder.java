package io.pinotconform.engine.internal.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.internal.stored.DerivedValues;
import io.pinotconform.engine.internal.stored.SecretRules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pinot.spi.data.readers.GenericRow;

/**
 * Finds the stored rows that still hold what a drop, hash or redact rule covers. It needs no hash key, and belongs to
 * one thread.
 */
public final class SecretFinder {
    private final RecordOfRow _records;
    private final Search _all;
    private final List<Search> _each = new ArrayList<>();

    private static final class Search {
        private final String _name;
        private final SecretRules _rules;
        private final DerivedValues _derived;

        Search(String name, SecretRules rules, ConformPlan plan) {
            _name = name;
            _rules = rules;
            _derived = new DerivedValues(plan.roles(), rules);
        }
    }

    public SecretFinder(ConformPlan plan) {
        _records = new RecordOfRow(plan);
        _all = new Search("the rules together", SecretRules.of(plan.roles()), plan);
        SecretRules.eachOf(plan.roles()).forEach((name, rule) -> _each.add(new Search(name, rule, plan)));
    }

    /** The rules that cover a value in the row's record, reject or derived columns, as in "fieldPathsToDrop pin". */
    public List<String> rulesBrokenBy(GenericRow stored) {
        String record = _records.restore(stored);
        byte[] json = (record == null ? "" : record).getBytes(UTF_8);
        if (!finds(_all, stored, json)) {
            return List.of();
        }
        List<String> rules = _each.stream()
                .filter(rule -> finds(rule, stored, json))
                .map(rule -> rule._name)
                .collect(Collectors.toList());
        return rules.isEmpty() ? List.of(_all._name) : rules;
    }

    /** The record is empty if the row holds a reject. */
    private boolean finds(Search search, GenericRow stored, byte[] record) {
        return search._derived.showCoveredValue(stored)
                || (record.length == 0
                        ? search._rules.coverPartOfReject(_records.rejectIn(stored))
                        : search._rules.coverPartOf(record));
    }
}
