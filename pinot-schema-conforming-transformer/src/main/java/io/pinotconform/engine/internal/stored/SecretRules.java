package io.pinotconform.engine.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.ReshapeOptions;
import io.pinotconform.engine.internal.path.JsonTokens;
import io.pinotconform.engine.internal.record.ReshapeStep;
import io.pinotconform.engine.internal.reshape.TextRedactor;
import io.pinotconform.json.ByteWords;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells what drop, hash and redact rules would take out of stored values, by running the engine with and without them.
 * It needs no hash key, and belongs to one thread.
 */
public final class SecretRules {

    private final List<KeyPattern> _drops;
    private final @Nullable ReshapeStep _with;
    private final @Nullable ReshapeStep _without;
    private final RecordDigest _digest;
    private final TextRedactor _redactor;
    private final StoredRejects _rejects;

    private SecretRules(Layout layout, ObjectNode options) {
        BlockOptions config = BlockOptions.parse(options);
        _drops = config.fieldPathsToDrop();
        _with = stepOf(config);
        _without = stepOf(BlockOptions.parse(StoredOptions.withoutRules(layout)));
        _digest = new RecordDigest(_drops, false);
        _redactor = new TextRedactor(config.reshape().patternsToRedact());
        _rejects = new StoredRejects(config);
    }

    /** All rules of the table together. */
    public static SecretRules of(Layout layout) {
        return new SecretRules(layout, StoredOptions.lenient(layout));
    }

    /** Each rule alone, under its option's name and its entry. */
    public static Map<String, SecretRules> eachOf(Layout layout) {
        Map<String, SecretRules> rules = new LinkedHashMap<>();
        for (String option : ReshapeOptions.SECRET_OPTIONS) {
            StoredOptions.lenient(layout).path(option).forEach(entry -> {
                ObjectNode options = StoredOptions.withoutRules(layout);
                options.putArray(option).add(entry);
                rules.put(option + " " + entry.asText(), new SecretRules(layout, options));
            });
        }
        return rules;
    }

    private static @Nullable ReshapeStep stepOf(BlockOptions config) {
        return config.reshape().isOn() ? ReshapeStep.withoutKey(config) : null;
    }

    private static byte[] apply(@Nullable ReshapeStep step, byte[] record) {
        return step == null ? record : step.apply(record);
    }

    /** Whether the record holds a value that a rule covers. */
    public boolean coverPartOf(byte[] record) {
        byte[] ruled = apply(_with, record);
        return !Arrays.equals(ruled, apply(_without, record)) || (!_drops.isEmpty() && _digest.dropsPartOf(ruled));
    }

    /** The same for a value of the reject column. */
    public boolean coverPartOfReject(String reject) {
        return !_rejects.lessDropped(reject).equals(reject);
    }

    /** Gives the path and the text of each value that a rule covers. A key comes with an empty text. */
    void forEachCovered(byte[] record, BiConsumer<String, String> covered) {
        Set<Long> kept = new HashSet<>();
        forEachValue(apply(_with, record), (path, text) -> kept.add(hashOf(path, text)));
        forEachValue(apply(_without, record), (path, text) -> {
            if (!kept.contains(hashOf(path, text)) || _drops.stream().anyMatch(drop -> drop.covers(path))) {
                covered.accept(path, text);
            }
        });
    }

    private static long hashOf(String path, String text) {
        return Hashing.murmur3_128()
                .newHasher()
                .putInt(path.length())
                .putUnencodedChars(path)
                .putUnencodedChars(text)
                .hash()
                .asLong();
    }

    private static void forEachValue(byte[] record, BiConsumer<String, String> visitor) {
        try {
            JsonTokens.forEach(
                    new String(record, UTF_8),
                    null,
                    (path, parser) ->
                            visitor.accept(path, parser.hasToken(JsonToken.FIELD_NAME) ? "" : parser.getText()));
        } catch (IOException e) {
            // Jackson's message would quote the record.
            throw new IllegalArgumentException("Its extras are not valid JSON.");
        }
    }

    /** A derived column's value, with its strings redacted. It is the same object if nothing matches. */
    Object redact(Object value) {
        if (!_redactor.isOn()) {
            return value;
        }
        if (value instanceof Object[]) {
            Object[] redacted =
                    Arrays.stream((Object[]) value).map(this::redact).toArray();
            return Arrays.equals(redacted, (Object[]) value) ? value : redacted;
        }
        if (!(value instanceof String)) {
            return value;
        }
        String text = (String) value;
        String redacted = JsonText.isContainer(text) ? redactJson(text) : _redactor.redact(text);
        return redacted.equals(text) ? value : redacted;
    }

    /** A replacement across its strings would break the JSON. */
    private String redactJson(String value) {
        byte[] json = value.getBytes(UTF_8);
        JsonScanner scanner = new JsonScanner(1);
        scanner.reset(json, json.length);
        JsonBuffer out = new JsonBuffer();
        int copied = 0;
        for (int p = ByteWords.indexOf(json, 0, json.length, '"'); p < json.length; ) {
            int end = scanner.skipValue(p, 0);
            String text = JsonText.decode(json, p, end);
            String hidden = scanner.at(scanner.skipSpace(end)) == ':' ? text : _redactor.redact(text);
            if (!hidden.equals(text)) {
                out.append(json, copied, p);
                out.appendText(hidden);
                copied = end;
            }
            p = ByteWords.indexOf(json, end, json.length, '"');
        }
        if (copied == 0) {
            return value;
        }
        out.append(json, copied, json.length);
        return out.toString();
    }
}
