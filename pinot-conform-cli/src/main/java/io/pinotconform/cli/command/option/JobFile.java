package io.pinotconform.cli.command.option;

import io.pinotconform.cli.failure.Failure;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Turns the settings of {@code --job FILE} into arguments, less those that the command line gives itself. So a job has
 * exactly the command's options, and the same checks. Values are taken as typed, so that 007 stays 007.
 */
public final class JobFile {
    public static final String OPTION = "--job";

    private static final String INPUTS = "inputs";

    private final Path _file;
    private final ParseResult _given;
    private final List<String> _options = new ArrayList<>();
    private final List<String> _inputs = new ArrayList<>();

    private JobFile(Path file, ParseResult given) {
        _file = file;
        _given = given;
    }

    /** {@code trial} is a command tree for this one use. Arguments that name no job come back as they are. */
    public static String[] expand(CommandLine trial, String[] arguments) {
        CommandLine command =
                arguments.length == 0 ? null : trial.getSubcommands().get(arguments[0]);
        if (command == null || command.getCommandSpec().findOption(OPTION) == null) {
            return arguments;
        }
        // What is still missing may be in the job.
        command.getCommandSpec().parser().collectErrors(true);
        List<String> rest = List.of(arguments).subList(1, arguments.length);
        ParseResult given = trial.parseArgs(arguments).subcommand();
        Path file = given.matchedOptionValue(OPTION, null);
        if (file == null || given.isUsageHelpRequested()) {
            return arguments;
        }
        JobFile job = new JobFile(file, given);
        job.read();
        List<String> expanded = new ArrayList<>(List.of(arguments[0]));
        expanded.addAll(job._options);
        expanded.addAll(rest);
        expanded.addAll(job._inputs);
        return expanded.toArray(String[]::new);
    }

    private void read() {
        Node root;
        try (Reader in = new UnicodeReader(Files.newInputStream(_file))) {
            root = new Yaml().compose(in);
        } catch (IOException | YAMLException e) {
            throw new Failure("Cannot read the job " + _file + ": " + Failure.reason(e), e);
        }
        if (!(root instanceof MappingNode settings)) {
            throw wrong(root, "it holds no settings. Write one a line, such as \"out: logs\".");
        }
        Set<String> seen = new HashSet<>();
        for (NodeTuple setting : settings.getValue()) {
            String key = text(setting.getKeyNode());
            if (!seen.add(plain(key))) {
                throw wrong(setting.getKeyNode(), "'" + key + "' is set twice. Keep one.");
            }
            if (!setting.getValueNode().getTag().equals(Tag.NULL)) {
                add(key, setting);
            }
        }
    }

    private void add(String key, NodeTuple setting) {
        Node value = setting.getValueNode();
        List<Node> values = value instanceof SequenceNode list ? list.getValue() : List.of(value);
        if (plain(key).equals(INPUTS) || plain(key).equals("input")) {
            if (_given.matchedPositionals().isEmpty() && !_given.hasMatchedOption("--list")) {
                values.forEach(each -> _inputs.add(text(each).equals("-") ? "-" : besideJob(text(each))));
            }
            return;
        }
        List<OptionSpec> known = _given.commandSpec().options().stream()
                .filter(option -> !option.usageHelp()
                        && !option.versionHelp()
                        && !option.longestName().equals(OPTION))
                .toList();
        OptionSpec option = known.stream()
                .filter(each -> plain(each.longestName()).equals(plain(key)))
                .findAny()
                .orElseThrow(() -> wrong(
                        setting.getKeyNode(),
                        "'" + key + "' is no setting. These are: " + INPUTS + ", "
                                + String.join(
                                        ", ",
                                        known.stream()
                                                .map(each -> each.longestName().substring(2))
                                                .toList())
                                + "."));
        boolean isReplacedList = option.longestName().equals("--list")
                && !_given.matchedPositionals().isEmpty();
        if (_given.hasMatchedOption(option) || isReplacedList) {
            return;
        }
        List<String> texts =
                values.stream().map(each -> valueOf(option, text(each))).toList();
        if (option.isMultiValue()) {
            texts.forEach(text -> _options.add(option.longestName() + "=" + text));
        } else {
            _options.add(option.longestName() + "=" + String.join(",", texts));
        }
    }

    private String valueOf(ArgSpec option, String text) {
        if (option.typeInfo().isBoolean()) {
            return text.matches("(?i)yes|on") ? "true" : text.matches("(?i)no|off") ? "false" : text;
        }
        boolean mayBeFile = option.paramLabel().contains("FILE") && Files.exists(Path.of(besideJob(text)));
        return option.type() == Path.class || mayBeFile ? besideJob(text) : text;
    }

    /** A scheduler may start in any folder, so paths are relative to the job file. */
    private String besideJob(String path) {
        return _file.toAbsolutePath().resolveSibling(path).toString();
    }

    private String text(Node node) {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw wrong(node, "this is not a plain value. Settings are not nested.");
    }

    /** So that rows-per-segment, rows_per_segment and rowsPerSegment name the same setting. */
    private static String plain(String name) {
        return name.replaceAll("[-_]", "").toLowerCase(Locale.ROOT);
    }

    private ParameterException wrong(@Nullable Node where, String problem) {
        String line = where == null ? "" : ", line " + (where.getStartMark().getLine() + 1);
        return new ParameterException(_given.commandSpec().commandLine(), _file + line + ": " + problem);
    }
}
