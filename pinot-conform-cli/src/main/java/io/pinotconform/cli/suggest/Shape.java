package io.pinotconform.cli.suggest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.suggest.Suggestion.Choice;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.config.internal.ReshapeOptions;
import io.pinotconform.engine.internal.inspect.RecordReshaper;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** The options that turn the input into records, each with its reason. It grows as a {@link Survey} finds them. */
final class Shape {
    private final ObjectNode _options =
            JsonUtils.newObjectNode().put("keepKeySpelling", true).put(ReshapeOptions.KEEP_SHAPE, true);
    private final List<Choice> _choices = new ArrayList<>();
    private final List<String> _warnings = new ArrayList<>();
    private @Nullable String _whyNotSplit;

    /** Whether the block takes these options. Not every path of a record can be written in it. */
    static boolean isValid(ObjectNode options) {
        try {
            BlockOptions.parse(options);
            return true;
        } catch (ConfigException e) {
            return false;
        }
    }

    void split(EnvelopeFinder.Finding envelope) {
        if (!envelope.splits()) {
            _whyNotSplit =
                    envelope.reason() + ". If they are the records, set recordsPath to '" + envelope.path() + "'";
            _choices.add(new Choice(envelope.path(), "no split", _whyNotSplit));
        } else if (isValid(_options.deepCopy().put("recordsPath", envelope.path()))) {
            _options.put("recordsPath", envelope.path());
            _choices.add(new Choice(envelope.path(), "recordsPath", envelope.reason()));
        }
    }

    void addPath(String option, String path, String reason) {
        _options.withArrayProperty(option).add(path);
        _choices.add(new Choice(path, option, reason));
    }

    boolean hasPath(String option, String path) {
        return _choices.stream()
                .anyMatch(choice ->
                        choice.subject().equals(path) && choice.choice().equals(option));
    }

    void repair(String reason) {
        _options.put("repairJson", true);
        _choices.add(new Choice("(table)", "repairJson", reason));
        warn(reason + ". With repairJson, such a record restores in its repaired form.");
    }

    void readLines(String reason) {
        _options.put(ReshapeOptions.TEXT_LINES, true);
        _choices.add(new Choice("lines that are not JSON", ReshapeOptions.TEXT_LINES, reason));
    }

    void warn(String warning) {
        _warnings.add(warning);
    }

    /** A copy of the block's properties so far. */
    ObjectNode options() {
        return _options.deepCopy();
    }

    /** For a sample, which must show whether it has lines of text. */
    BlockOptions config(boolean repairs) {
        return BlockOptions.parse(options().put("repairJson", repairs).put(ReshapeOptions.TEXT_LINES, true));
    }

    /** Reshapes as the sample is, if only these patterns were dropped. */
    RecordReshaper reshaperDropping(List<KeyPattern> patterns) {
        ObjectNode options = options().put(ReshapeOptions.TEXT_LINES, true);
        ArrayNode drops = options.putArray("fieldPathsToDrop");
        patterns.forEach(pattern -> drops.add(pattern.toString()));
        return new RecordReshaper(BlockOptions.parse(options));
    }

    List<Choice> choices() {
        return _choices;
    }

    List<String> warnings() {
        return _warnings;
    }

    /** Why an array that holds most of the bytes is not split, if there is one. */
    @Nullable
    String whyNotSplit() {
        return _whyNotSplit;
    }
}
