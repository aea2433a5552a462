package io.pinotconform.cli.store.folder;

import io.pinotconform.cli.output.OutputFile;
import io.pinotconform.cli.store.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.StringUtils;

/**
 * Remembers the tests for which a segment had to be read whole, so that no later query repeats them. A segment of a
 * folder never changes under its name. The file is only a cache: without it, the tests run again.
 */
final class PassedTests {
    private static final String FILE = ".passed-tests";

    private final Path _file;

    /** Each line has a segment's name and the hash of the settings that it was found to follow. */
    private final Set<String> _lines = new TreeSet<>();

    private boolean _isChanged;

    PassedTests(Path folder) {
        _file = folder.resolve(FILE);
        try {
            _lines.addAll(Files.readAllLines(_file));
        } catch (IOException e) {
            // There is none yet, or it is of no use.
        }
    }

    boolean passes(Manifest.Segment segment, String hash, BooleanSupplier test) {
        String line = segment.name() + " " + hash;
        if (!_lines.contains(line) && test.getAsBoolean()) {
            _lines.add(line);
            _isChanged = true;
        }
        return _lines.contains(line);
    }

    /** It forgets all other segments. */
    void save(List<Manifest.Segment> segments) {
        if (!_isChanged) {
            return;
        }
        Set<String> names =
                Set.copyOf(segments.stream().map(Manifest.Segment::name).toList());
        _lines.removeIf(line -> !names.contains(StringUtils.substringBefore(line, " ")));
        try {
            OutputFile.write(_file, out -> out.write(String.join("\n", _lines) + "\n"));
        } catch (IOException | RuntimeException e) {
            // A reader need not be allowed to write.
        }
    }
}
