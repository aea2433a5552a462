package org.apache.pinot.broker.api.resources;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import javax.ws.rs.GET;
import javax.ws.rs.HeaderParam;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.QueryParam;
import javax.ws.rs.core.Response;
import javax.ws.rs.core.StreamingOutput;
import org.apache.pinot.spi.utils.JsonUtils;

/** Stands in for the broker's endpoints. It answers with the request that reached it, and one row. */
@Path("/")
public final class PinotClientRequest {
    public static String makeHttpIdentity(org.glassfish.grizzly.http.server.Request request) {
        return String.valueOf(request.getHeader("Authorization"));
    }

    @GET
    @Path("{endpoint: query|query/sql}")
    public Response get(@QueryParam("sql") String sql, @HeaderParam("Code") String code) {
        return post(sql, code);
    }

    @POST
    @Path("{endpoint: query|query/sql|query/compare|other}")
    public Response post(String body, @HeaderParam("Code") String code) {
        ObjectNode answer = (ObjectNode)
                Json.of("{'resultTable':{'dataSchema':{'columnDataTypes':['OBJECT']},'rows':[['9007199254740993']]}}");
        StreamingOutput output = out -> out.write(JsonUtils.objectToBytes(answer.put("got", body)));
        return Response.ok(output)
                .header("X-Pinot-Error-Code", code == null ? "-1" : code)
                .build();
    }
}
