package io.pinotconform.cli.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.engine.internal.inspect.RecordReshaper;
import io.pinotconform.engine.internal.inspect.Redactor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.utils.JsonUtils;

/** Takes the paths of {@code --drop} out of reshaped records, before anything looks at their values. */
final class SampleDrops {
    private final List<KeyPattern> _patterns;
    private final Redactor _all;
    private final RecordReshaper _withoutDrops;
    private final Map<KeyPattern, Rule> _unmatched = new LinkedHashMap<>();

    /** One pattern takes members away, and cuts strings that cannot be parsed. */
    private record Rule(Redactor members, RecordReshaper strings) {}

    SampleDrops(List<KeyPattern> patterns, Shape shape) {
        _withoutDrops = shape.reshaperDropping(List.of());
        _patterns = patterns;
        _all = dropping(patterns);
        patterns.forEach(pattern -> _unmatched.put(
                pattern, new Rule(dropping(List.of(pattern)), shape.reshaperDropping(List.of(pattern)))));
    }

    private static Redactor dropping(List<KeyPattern> patterns) {
        ObjectNode options = JsonUtils.newObjectNode();
        patterns.forEach(
                pattern -> options.withArrayProperty("fieldPathsToDrop").add(pattern.toString()));
        return new Redactor(BlockOptions.parse(options));
    }

    /** Takes the record as it was read, and once it is reshaped. */
    byte[] apply(byte[] original, byte[] record) {
        if (_patterns.isEmpty()) {
            return record;
        }
        if (!_unmatched.isEmpty()) {
            String whole = new String(record, UTF_8);
            byte[] uncut = _withoutDrops.reshape(original);
            _unmatched
                    .values()
                    .removeIf(rule -> !rule.members().redact(record).equals(whole)
                            || !Arrays.equals(rule.strings().reshape(original), uncut));
        }
        return _all.redact(record).getBytes(UTF_8);
    }

    /** A misspelt pattern would keep the values that it was meant to drop. */
    List<String> warnings() {
        return _unmatched.keySet().stream()
                .map(pattern -> "--drop " + pattern + " matches nothing in the sample. Check its spelling and letter"
                        + " case. To drop a key at any depth, write '**.KEY'.")
                .toList();
    }
}
