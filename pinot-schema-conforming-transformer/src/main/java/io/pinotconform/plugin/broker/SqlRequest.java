package io.pinotconform.plugin.broker;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.compat.WebRole;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.ws.rs.HttpMethod;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.core.HttpHeaders;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.utils.CommonConstants.Broker.Request;
import org.apache.pinot.spi.utils.JsonUtils;
import org.glassfish.jersey.message.internal.ReaderWriter;
import org.jspecify.annotations.Nullable;

/** The SQL in an HTTP request, which is in its JSON body or in its URL. */
final class SqlRequest {
    /** A longer body goes on to Pinot as it is. */
    static final int MAX_BODY_BYTES = 4 << 20;

    private final ContainerRequestContext _request;
    private final ObjectNode _fields;

    private SqlRequest(ContainerRequestContext request, ObjectNode fields) {
        _request = request;
        _fields = fields;
    }

    /** Null if it cannot be read. The request stays as it was. */
    static @Nullable SqlRequest of(ContainerRequestContext request) throws IOException {
        if (request.getMethod().equals(HttpMethod.GET)) {
            ObjectNode fields = JsonUtils.newObjectNode();
            request.getUriInfo().getQueryParameters().forEach((name, values) -> fields.put(name, values.get(0)));
            return new SqlRequest(request, fields);
        }
        if (!request.getMethod().equals(HttpMethod.POST) || request.getLength() > MAX_BODY_BYTES) {
            return null;
        }
        InputStream in = request.getEntityStream();
        byte[] body = in.readNBytes(request.getLength() < 0 ? MAX_BODY_BYTES + 1 : request.getLength());
        request.setEntityStream(new SequenceInputStream(new ByteArrayInputStream(body), in));
        try {
            JsonNode fields = body.length > MAX_BODY_BYTES
                    ? null
                    : JsonUtils.stringToJsonNode(new String(body, charsetOf(request)));
            return fields instanceof ObjectNode ? new SqlRequest(request, (ObjectNode) fields) : null;
        } catch (IOException | RuntimeException e) {
            // Pinot says what is wrong with it.
            return null;
        }
    }

    private static Charset charsetOf(ContainerRequestContext request) {
        return ReaderWriter.getCharset(request.getMediaType());
    }

    @Nullable
    String get(String field) {
        return _fields.path(field).textValue();
    }

    /** A broker takes none from a URL. */
    Map<String, String> options(WebRole role) {
        String options = role == WebRole.BROKER && _request.getMethod().equals(HttpMethod.GET)
                ? null
                : get(Request.QUERY_OPTIONS);
        return options == null ? Map.of() : RequestUtils.getOptionsFromString(options);
    }

    void replace(Map<String, String> sqlByField) throws IOException {
        if (_request.getMethod().equals(HttpMethod.GET)) {
            _request.setRequestUri(_request.getUriInfo()
                    .getRequestUriBuilder()
                    .replaceQueryParam(Request.SQL, "{sql}")
                    .build(sqlByField.get(Request.SQL)));
            return;
        }
        sqlByField.forEach(_fields::put);
        byte[] body = JsonUtils.DEFAULT_WRITER
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(_fields)
                .getBytes(charsetOf(_request));
        _request.setEntityStream(new ByteArrayInputStream(body));
        _request.getHeaders()
                .computeIfPresent(
                        HttpHeaders.CONTENT_LENGTH,
                        (name, length) -> new ArrayList<>(List.of(Integer.toString(body.length))));
    }
}
