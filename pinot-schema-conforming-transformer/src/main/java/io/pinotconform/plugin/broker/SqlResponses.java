package io.pinotconform.plugin.broker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.query.PathQuery;
import io.pinotconform.query.ResultTypes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import javax.ws.rs.core.StreamingOutput;
import org.apache.pinot.common.response.broker.BrokerResponseNative;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** The answers that the filter gives or changes, in the form of a broker's own. */
final class SqlResponses {
    /** Is -1 in an answer without errors. */
    static final String ERROR_HEADER = "X-Pinot-Error-Code";

    private static final String ERRORS_AS_STATUS = "Pinot-Use-Http-Status-For-Errors";
    private static final int QUERY_VALIDATION = 700;

    private SqlResponses() {}

    static Response error(ContainerRequestContext request, String message) throws IOException {
        ObjectNode answer = (ObjectNode) JsonUtils.objectToJsonNode(new BrokerResponseNative());
        answer.putArray("exceptions")
                .addObject()
                .put("errorCode", QUERY_VALIDATION)
                .put("message", message);
        return Response.status(
                        Boolean.parseBoolean(request.getHeaderString(ERRORS_AS_STATUS))
                                ? Response.Status.BAD_REQUEST
                                : Response.Status.OK)
                .header(ERROR_HEADER, QUERY_VALIDATION)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(JsonUtils.objectToBytes(answer))
                .build();
    }

    /** Narrows the types of an answer, and adds the queries for its notes if there are any. */
    static StreamingOutput finished(StreamingOutput pinots, ResultTypes types, @Nullable JsonNode notes) {
        return out -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            pinots.write(bytes);
            ObjectNode answer = (ObjectNode) JsonUtils.bytesToJsonNode(bytes.toByteArray());
            if (answer.path("resultTable").has("rows")) {
                narrow((ObjectNode) answer.get("resultTable"), types);
            }
            if (notes != null) {
                answer.set(PathQuery.NOTES, notes);
            }
            out.write(JsonUtils.objectToBytes(answer));
        };
    }

    private static void narrow(ObjectNode table, ResultTypes wanted) {
        ArrayNode types = (ArrayNode) table.at("/dataSchema/columnDataTypes");
        for (int column : wanted.columns()) {
            List<@Nullable Object> cells = new ArrayList<>();
            table.get("rows")
                    .forEach(row -> cells.add(
                            row.get(column).isNumber()
                                    ? row.get(column).numberValue()
                                    : row.get(column).isNull()
                                            ? null
                                            : row.get(column).asText()));
            types.set(column, wanted.narrow(column, cells).name());
            for (int row = 0; row < cells.size(); row++) {
                ((ArrayNode) table.get("rows").get(row)).setPOJO(column, cells.get(row));
            }
        }
    }
}
