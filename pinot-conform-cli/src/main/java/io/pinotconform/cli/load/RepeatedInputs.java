package io.pinotconform.cli.load;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.Manifest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Keeps an input from being stored twice, whether an earlier load or this one took it. */
final class RepeatedInputs {
    private final Destination _destination;
    private final Consumer<String> _notes;
    private final List<Manifest.Input> _inputs;

    RepeatedInputs(Destination destination, Consumer<String> notes) {
        _destination = destination;
        _notes = notes;
        _inputs = new ArrayList<>(destination.loaded());
    }

    void add(Manifest.Input input) {
        _inputs.add(input);
    }

    /** Whether this content is loaded already. If it is, the user is told that the input is skipped. */
    boolean has(String name, Fingerprint content) {
        Optional<String> from = _inputs.stream()
                .filter(earlier -> earlier.sha256().equals(content.sha256()))
                .map(earlier -> ", from " + earlier.file())
                .findFirst();
        if (from.isEmpty() && !_destination.holds(content.sha256())) {
            return false;
        }
        _notes.accept("Skipped " + name + ": the same content is already loaded" + from.orElse("") + ".");
        return true;
    }

    /** The same for a file in a Hive folder that was loaded from this place without the folder's fields. */
    boolean hasWithoutPartition(Input input) {
        if (input.partition().isEmpty()
                || _inputs.stream().noneMatch(earlier -> earlier.file().equals(input.origin()))) {
            return false;
        }
        Fingerprint content = Fingerprint.of(input, Map.of());
        if (has(input.name(), content)) {
            return true;
        }
        checkGrowth(input, Map.of(), content);
        return false;
    }

    /** Refuses a log that has grown since it was loaded, under any name, as the table has its first records. */
    void checkGrowth(Input input, Map<String, String> partition, Fingerprint content) {
        String file = input.name();
        List<Manifest.Input> shorter = _inputs.stream()
                .filter(earlier -> !earlier.segments().isEmpty() && earlier.bytes() < content.bytes())
                .sorted(Comparator.comparingLong(Manifest.Input::bytes))
                .toList();
        List<Fingerprint> starts = Fingerprint.starts(
                input, partition, shorter.stream().map(Manifest.Input::bytes).toList());
        for (int i = 0; i < shorter.size(); i++) {
            Manifest.Input earlier = shorter.get(i);
            if (starts.get(i).sha256().equals(earlier.sha256())) {
                String how = earlier.file().equals(input.origin())
                        ? " has grown since its first " + Console.count(earlier.bytes(), "byte") + " were loaded"
                        : " starts with the " + Console.count(earlier.bytes(), "byte") + " that were loaded from "
                                + earlier.file();
                throw new Failure(file + how
                        + ", and those records would be stored twice. Load only the new lines, or"
                        + " replace the earlier load with --mode.");
            }
        }
    }
}
