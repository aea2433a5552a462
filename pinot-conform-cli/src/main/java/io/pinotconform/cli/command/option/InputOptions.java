package io.pinotconform.cli.command.option;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Format;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.input.InputFinder;
import io.pinotconform.cli.input.ReadSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say what to read, and how. */
public final class InputOptions {
    @Parameters(
            paramLabel = "INPUT",
            arity = "0..*",
            description = "A file, a folder, a glob, or - for standard input. It may be compressed, or a zip or tar.")
    private List<String> _names = new ArrayList<>();

    @Option(names = "--list", paramLabel = "FILE", description = "A file that names one input on each line.")
    private @Nullable Path _list;

    @Option(names = "--prefix", paramLabel = "TEXT", description = "A folder or text before each line of --list.")
    private String _prefix = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "json, jsonl, csv, tsv, parquet, avro or xlsx. Default: by the suffix, or else json.")
    private @Nullable Format _format;

    @Option(
            names = "--header",
            paramLabel = "NAME",
            split = ",",
            description = "The names of the columns, for tables that have no header row.")
    private List<String> _header = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of text without a byte-order mark, such as windows-1252. Default: UTF-8.")
    private @Nullable Charset _encoding;

    @Option(names = "--skip-rows", paramLabel = "N", description = "How many lines or rows stand above the table.")
    private int _skipRows;

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            description = "What stands between cells. Default: the comma, semicolon, tab or bar that the file uses.")
    private @Nullable Character _separator;

    @Option(names = "--tsv-quotes", description = "Read quotes in TSV as CSV does, and not as data.")
    private boolean _tsvQuotes;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook that has several.")
    private @Nullable String _sheet;

    /** The inputs in the order given, with no file twice. Fails if there is none, or if one is missing. */
    public List<Input> resolve() {
        return resolve(false);
    }

    public List<Input> resolve(boolean allowsEmpty) {
        requireSome();
        require(_prefix.isEmpty() || _list != null, "--prefix needs --list.");
        require(_skipRows >= 0, "--skip-rows must be 0 or more, not " + _skipRows + ".");
        InputFinder finder = new InputFinder(
                new ReadSettings(_format, _header, _encoding, _skipRows, _separator, _tsvQuotes, _sheet), allowsEmpty);
        try {
            for (String name : _names) {
                finder.add(name);
            }
            if (_list != null) {
                finder.addListed(_list, _prefix);
            }
        } catch (IOException e) {
            throw new Failure(Failure.reason(e), e);
        }
        if (finder.inputs().isEmpty() && !allowsEmpty) {
            throw new Failure((_list == null ? "The call" : _list) + " names no input.");
        }
        return finder.inputs();
    }

    /** Takes the first name out of the inputs, if it is not an input, such as a table folder. */
    public @Nullable Path takeFirst(Predicate<Path> isSomethingElse) {
        return !_names.isEmpty() && isSomethingElse.test(Path.of(_names.get(0))) ? Path.of(_names.remove(0)) : null;
    }

    public boolean isEmpty() {
        return _names.isEmpty() && _list == null;
    }

    public void requireSome() {
        require(!isEmpty(), "Name an INPUT, or give --list.");
    }

    /** The inputs as they were typed. */
    public List<String> names() {
        return _names;
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new WrongCall(message);
        }
    }
}
