package io.pinotconform.cli.definition;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Small files that hold one JSON object. */
public final class JsonFiles {
    public static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private JsonFiles() {}

    /** Jackson is given the bytes, so it deals with the encoding and a byte-order mark. */
    public static ObjectNode read(Path file) {
        JsonNode json;
        try {
            json = MAPPER.readTree(Files.readAllBytes(file));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String where = at == null ? "" : ", line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new Failure(file + where + ": not valid JSON: " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            String reason = Failure.reason(e);
            throw new Failure(reason.startsWith(file.toString()) ? reason : file + ": " + reason, e);
        }
        if (json instanceof ObjectNode object) {
            return object;
        }
        throw new Failure(file + " must hold one JSON object.");
    }

    public static void write(Path file, Object value) throws IOException {
        Files.writeString(file, MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n");
    }
}
