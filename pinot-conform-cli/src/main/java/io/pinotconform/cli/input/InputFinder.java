package io.pinotconform.cli.input;

import com.google.common.base.CharMatcher;
import io.pinotconform.cli.failure.Failure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;

/** Turns the names of files, folders and globs into inputs: in the order given, and each file once. */
public final class InputFinder {
    private static final CharMatcher GLOB = CharMatcher.anyOf("*?[{");

    private final ReadSettings _settings;
    private final boolean _allowsEmpty;
    private final List<Input> _inputs = new ArrayList<>();
    private final Set<Path> _seen = new HashSet<>();
    private boolean _hasStandardInput;
    private int _matches;

    /** With {@code allowsEmpty}, a folder or a glob may give no file. The folder still has to exist. */
    public InputFinder(ReadSettings settings, boolean allowsEmpty) {
        _allowsEmpty = allowsEmpty;
        _settings = settings;
    }

    public List<Input> inputs() {
        return List.copyOf(_inputs);
    }

    public void add(String name) throws IOException {
        if (name.equals("-")) {
            if (!_hasStandardInput) {
                _inputs.add(new Input(null, _settings));
            }
            _hasStandardInput = true;
            return;
        }
        int before = _matches;
        if (name.isEmpty()) {
            throw new Failure("An input's name is empty. Write . for the working folder.");
        } else if (Files.exists(Path.of(name)) || GLOB.matchesNoneOf(name)) {
            addPath(Path.of(name));
        } else {
            addGlob(name);
        }
        if (_matches == before && !(_allowsEmpty && Files.isDirectory(folderOf(Path.of(name))))) {
            throw new Failure(name + (Files.isDirectory(Path.of(name)) ? " holds no files." : ": no such file"));
        }
    }

    /** A folder itself, or the part of a glob before its first pattern. */
    private static Path folderOf(Path name) {
        Path folder = name;
        while (folder != null && !Files.exists(folder) && GLOB.matchesAnyOf(folder.toString())) {
            folder = folder.getParent();
        }
        return folder == null ? Path.of(".") : folder;
    }

    /** Adds the input on each line of the list, with a folder or other text before it. */
    public void addListed(Path list, String prefix) throws IOException {
        boolean needsSlash = !prefix.isEmpty() && Files.isDirectory(Path.of(prefix));
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(BOMInputStream.builder().setPath(list).get(), StandardCharsets.UTF_8))) {
            long number = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                number++;
                try {
                    if (!line.isBlank()) {
                        add(prefix + (needsSlash ? "/" : "") + line.strip());
                    }
                } catch (Failure e) {
                    throw new Failure(list + ", line " + number + ": " + e.getMessage(), e);
                }
            }
        }
    }

    private void addPath(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new Failure(path + ": no such file");
        }
        if (!Files.isReadable(path)) {
            throw new Failure(path + ": permission denied");
        }
        _matches++;
        // A pipe has no real path.
        boolean isStored = Files.isRegularFile(path) || Files.isDirectory(path);
        if (!_seen.add(isStored ? path.toRealPath() : path)) {
            return;
        }
        if (!Files.isDirectory(path)) {
            _inputs.addAll(Input.allIn(path, _settings));
            return;
        }
        // A folder counts by its files.
        _matches--;
        for (Path child : children(path)) {
            if (!isBookkeeping(child)) {
                addPath(child);
            }
        }
    }

    private void addGlob(String glob) throws IOException {
        Path pattern = Path.of(glob);
        try {
            match(pattern.isAbsolute() ? pattern.getRoot() : Path.of(""), pattern, 0);
        } catch (PatternSyntaxException e) {
            throw new Failure(glob + ": no such file, and it is no glob either: " + e.getDescription(), e);
        }
    }

    /** Goes part by part, as a shell does, so that only the folders that can match are listed. */
    private void match(Path found, Path pattern, int index) throws IOException {
        if (index == pattern.getNameCount()) {
            if (Files.exists(found)) {
                addPath(found);
            }
            return;
        }
        String part = pattern.getName(index).toString();
        if (GLOB.matchesNoneOf(part)) {
            match(found.resolve(part), pattern, index + 1);
        } else if (part.equals("**") && Files.isDirectory(found)) {
            match(found, pattern, index + 1);
            for (Path child : children(found)) {
                if (!isBookkeeping(child) && !Files.isSymbolicLink(child)) {
                    match(child, pattern, index);
                }
            }
        } else if (Files.isDirectory(found)) {
            PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + part);
            for (Path child : children(found)) {
                Path name = child.getFileName();
                if (matcher.matches(name)
                        && (!isBookkeeping(child) || name.toString().charAt(0) == part.charAt(0))) {
                    match(child, pattern, index + 1);
                }
            }
        }
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    private static boolean isBookkeeping(Path path) {
        return isBookkeeping(path.getFileName().toString());
    }

    /** Hidden files, the markers and scratch folders of Hadoop, Spark and macOS, and Excel's lock files. */
    static boolean isBookkeeping(String name) {
        return (name.startsWith(".") && !name.equals(".") && !name.equals(".."))
                || name.startsWith("_")
                || name.startsWith("~$");
    }
}
