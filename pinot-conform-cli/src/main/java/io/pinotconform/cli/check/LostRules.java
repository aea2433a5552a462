package io.pinotconform.cli.check;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.config.internal.RecordsPath;
import io.pinotconform.config.internal.ReshapeOptions;
import io.pinotconform.config.internal.TableConfigs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the changes to a block after which new rows can store a value that was dropped, hashed or redacted before. */
public final class LostRules {
    private final BlockOptions _before;
    private final BlockOptions _after;
    private final List<String> _found = new ArrayList<>();

    private LostRules(BlockOptions before, BlockOptions after) {
        _before = before;
        _after = after;
    }

    /** Fails if a load with {@code next} would store what the table keeps secret. */
    public static void refuseInLoad(String table, TableDefinition current, TableDefinition next) {
        List<String> lost = between(current, next);
        if (!lost.isEmpty()) {
            throw new Failure("The given table config would store values that " + table + " keeps secret:\n  - "
                    + String.join("\n  - ", lost) + "\nThe table is as it was. Bring the file up to date, or load with"
                    + " the table's own config. To take a rule away, give the file to 'pinot-conform rewrite'.");
        }
    }

    /** Each change as a clause that names its option. */
    public static List<String> between(TableDefinition current, TableDefinition next) {
        return TableConfigs.hasBlock(current.tableConfig())
                ? between(BlockOptions.from(current.tableConfig()), BlockOptions.from(next.tableConfig()))
                : List.of();
    }

    /** For a command that may make such a change. */
    public static Finding warningOf(String change) {
        return Finding.warning(change + ", so new rows can store values that were dropped, hashed or redacted. If they"
                + " are secrets, undo that.");
    }

    static List<String> between(BlockOptions before, BlockOptions after) {
        LostRules rules = new LostRules(before, after);
        rules.compareRules();
        rules.compareShapes();
        return rules._found;
    }

    private void compareRules() {
        ReshapeOptions before = _before.reshape();
        addGone("fieldPathsToDrop", _before.fieldPathsToDrop(), path -> !isWithin(path, _after.fieldPathsToDrop()));
        addGone("fieldPathsToHash", before.fieldPathsToHash(), path -> !isWithin(path, _after.secretPaths()));
        addGone(
                "patternsToRedact",
                List.copyOf(before.patternsToRedact()),
                pattern -> !_after.reshape().patternsToRedact().contains(pattern));
    }

    /** The rules speak of the reshaped record, so another shape can take a value out of their reach. */
    private void compareShapes() {
        ReshapeOptions before = _before.reshape();
        ReshapeOptions after = _after.reshape();
        boolean redacts = !before.patternsToRedact().isEmpty();
        addGone(
                "fieldPathsToParse",
                before.fieldPathsToParse(),
                path -> !isListed(path, after.fieldPathsToParse())
                        && (redacts || rulesBelow(path).findAny().isPresent()));
        addGone(
                "keyValueArrays",
                before.keyValueArrays(),
                path -> !isListed(path, after.keyValueArrays())
                        && rulesBelow(path).findAny().isPresent());
        for (KeyPattern path : after.keyValueArrays()) {
            if (!isListed(path, before.keyValueArrays())) {
                rulesBelow(path)
                        .filter(rule -> rule.toString().matches("(?i)(.*\\.)?(key|value)(\\..*)?"))
                        .forEach(rule -> _found.add(
                                "keyValueArrays now has " + path + ", whose pairs " + rule + " no longer finds"));
            }
        }
        if (!Objects.toString(_before.recordsPath()).equals(Objects.toString(_after.recordsPath()))
                && !_before.secretPaths().stream()
                        .allMatch(rule -> rule.toString().matches("\\*\\*\\.[^.]*"))) {
            _found.add(RecordsPath.OPTION + " has changed, and with it the place where each pattern starts");
        }
    }

    private <T> void addGone(String option, List<T> entries, Predicate<T> isGone) {
        List<T> gone = entries.stream().filter(isGone).toList();
        if (!gone.isEmpty()) {
            _found.add(option + " no longer has " + gone);
        }
    }

    /** The drop and hash patterns that may match inside a value at these paths, which is not dropped whole. */
    private Stream<KeyPattern> rulesBelow(KeyPattern paths) {
        String start = KeyPattern.split(paths.toString()).stream()
                .takeWhile(key -> !key.startsWith("*"))
                .collect(Collectors.joining("."));
        return isWithin(paths, _after.fieldPathsToDrop())
                ? Stream.empty()
                : _before.secretPaths().stream().filter(rule -> start.isEmpty() || rule.reaches(start));
    }

    /** A pattern is tried as a path, in which only a wildcard matches {@code *}. That cannot be done for {@code **}. */
    private static boolean isWithin(KeyPattern paths, List<KeyPattern> rules) {
        String text = paths.toString();
        return isListed(paths, rules) || (!text.contains("**") && rules.stream().anyMatch(rule -> rule.covers(text)));
    }

    private static boolean isListed(KeyPattern pattern, List<KeyPattern> patterns) {
        return patterns.stream().map(Object::toString).anyMatch(pattern.toString()::equals);
    }
}
