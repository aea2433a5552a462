package io.pinotconform.engine.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.framing.DropRules;
import io.pinotconform.engine.internal.reshape.TextLine;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonRepair;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Reads and scrubs the values of the reject column. Immutable. */
public final class StoredRejects {

    private final DropRules _rules;
    private final BlockOptions _config;

    public StoredRejects(BlockOptions config) {
        _rules = new DropRules(config);
        _config = config;
    }

    /** The rejected text, if it is one whole JSON object, or the record that {@code textLines} makes of it. */
    public byte @Nullable [] oneRecordIn(String reject) {
        ObjectNode stored = parse(reject);
        if (stored.has("cut") || stored.has("base64")) {
            return null;
        }
        String text = stored.path("text").asText().strip();
        if (text.startsWith("{") || !_config.reshape().textLines()) {
            return text.startsWith("{") && JsonText.isJson(text) ? text.getBytes(UTF_8) : null;
        }
        byte[] line = bytesOf(stored);
        try {
            return stored.path("reason").asText().equals(RejectReason.UNDECODABLE.name())
                    ? null
                    : TextLine.wrap(line, 0, line.length);
        } catch (BadJsonException fault) {
            return null;
        }
    }

    /**
     * The one object that {@code repairJson} makes of the rejected text, less what the table drops today, or null. Give
     * the reject as it is stored, because scrubbing cuts a malformed text.
     */
    public byte @Nullable [] repairedRecordIn(String reject, boolean joinsLines) {
        ObjectNode stored = _config.policies().repairsJson() ? parse(reject) : null;
        if (stored == null || stored.has("cut")) {
            return null;
        }
        byte[] text = bytesOf(stored);
        JsonRepair repair =
                JsonRepair.of(text, 0, text.length, joinsLines, _config.limits().maxRecordBytes());
        return repair != null && repair.isOneObject() ? _rules.redact(repair.json(), true) : null;
    }

    /** The same reject without what the table drops, hashes or redacts today. */
    public String lessDropped(String reject) {
        ObjectNode stored = parse(reject);
        byte[] text = bytesOf(stored);
        byte[] scrubbed = _rules.redact(text, !stored.has("cut"));
        if (Arrays.equals(text, scrubbed)) {
            return reject;
        }
        stored.put("text", new String(scrubbed, UTF_8));
        if (stored.has("base64")) {
            stored.put("base64", Base64.getEncoder().encodeToString(scrubbed));
        }
        return stored.toString();
    }

    private static byte[] bytesOf(ObjectNode stored) {
        return stored.has("base64")
                ? Base64.getDecoder().decode(stored.get("base64").asText())
                : stored.path("text").asText().getBytes(UTF_8);
    }

    private static ObjectNode parse(String reject) {
        try {
            return Jackson.TREES.readValue(reject, ObjectNode.class);
        } catch (IOException e) {
            // Jackson's message would quote the text.
            throw new IllegalArgumentException("The reject column holds a value that the plugin did not write.");
        }
    }
}
