package io.pinotconform.cli.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.engine.internal.inspect.Redactor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.utils.JsonUtils;

/** Takes the paths of {@code --drop} out of reshaped records, before anything looks at their values. */
final class SampleDrops {
    private final List<KeyPattern> _patterns;
    private final Redactor _all;
    private final Map<KeyPattern, Redactor> _unmatched = new LinkedHashMap<>();

    SampleDrops(List<KeyPattern> patterns) {
        _patterns = patterns;
        _all = dropping(patterns);
        patterns.forEach(pattern -> _unmatched.put(pattern, dropping(List.of(pattern))));
    }

    private static Redactor dropping(List<KeyPattern> patterns) {
        ObjectNode options = JsonUtils.newObjectNode();
        patterns.forEach(
                pattern -> options.withArrayProperty("fieldPathsToDrop").add(pattern.toString()));
        return new Redactor(BlockOptions.parse(options));
    }

    byte[] apply(byte[] record) {
        if (_patterns.isEmpty()) {
            return record;
        }
        if (!_unmatched.isEmpty()) {
            String whole = new String(record, UTF_8);
            _unmatched.values().removeIf(one -> !one.redact(record).equals(whole));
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
