package io.pinotconform.benchmarks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.spi.utils.JsonUtils;

/** A generated message that holds many records, and a table for it under {@code recordsPath} and under unnesting. */
public enum Envelope {
    CLOUDTRAIL("Records", List.of("eventTime", "eventSource", "eventName", "awsRegion", "userIdentity.arn")),
    OTLP("resourceLogs.scopeLogs.logRecords", List.of("timeUnixNano", "severityText", "body.stringValue", "traceId"));

    static final int RECORDS = 200;

    private static final int RESOURCES = 4;
    private static final int SCOPES = 2;

    private static final String EVENT = """
            {"eventVersion":"1.08","userIdentity":{"type":"IAMUser","principalId":"AIDA%1$d",\
            "arn":"arn:aws:iam::111122223333:user/user%1$d","accountId":"111122223333","userName":"user%1$d",\
            "sessionContext":{"attributes":{"creationDate":"2024-03-01T08:00:00Z","mfaAuthenticated":"false"}}},\
            "eventTime":"2024-03-01T09:%2$02d:00Z","eventSource":"s3.amazonaws.com","eventName":"%3$s",\
            "awsRegion":"eu-west-1","sourceIPAddress":"192.0.2.%1$d","userAgent":"aws-cli/2.15.0 Python/3.11.6",\
            "requestParameters":{"bucketName":"logs-%1$d","key":"2024/03/%4$s.json"},"responseElements":null,\
            "requestID":"%4$s","eventID":"%5$s","readOnly":true,\
            "resources":[{"type":"AWS::S3::Bucket","ARN":"arn:aws:s3:::logs-%1$d"}],"eventType":"AwsApiCall",\
            "managementEvent":false,"recipientAccountId":"111122223333"}""";

    private static final String LOG_RECORD = """
            {"timeUnixNano":"17092836%2$02d000000007","observedTimeUnixNano":"17092836%2$02d000100007",\
            "severityNumber":9,"severityText":"%3$s","body":{"stringValue":"Served order %4$s to user %1$d"},\
            "attributes":[{"key":"http.status_code","value":{"intValue":"200"}},\
            {"key":"http.route","value":{"stringValue":"/orders/{id}"}},\
            {"key":"user.id","value":{"stringValue":"user%1$d"}}],"traceId":"%5$s","spanId":"eee19b7ec3c1b174"}""";

    private static final String SCOPE = """
            {"scope":{"name":"logger%d","version":"1.0"},"logRecords":[%s],\
            "schemaUrl":"https://opentelemetry.io/schemas/1.21.0"}""";

    private static final String RESOURCE = """
            {"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"cart"}},\
            {"key":"host.name","value":{"stringValue":"host%d"}}]},"scopeLogs":[%s],\
            "schemaUrl":"https://opentelemetry.io/schemas/1.24.0"}""";

    private final String _path;

    // List.of is immutable.
    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> _columns;

    Envelope(String path, List<String> columns) {
        _path = path;
        _columns = columns;
    }

    /** The paths in a record that both sides have a column for. */
    List<String> columns() {
        return _columns;
    }

    /** Unnesting names a column by its path from the message. */
    String unnested(String column) {
        return _path + "." + column;
    }

    LogSet split() throws IOException {
        ObjectNode table = JsonUtils.newObjectNode();
        _columns.forEach(column -> table.withObjectProperty("columns").put(column, "STRING"));
        table.putObject("config").put("recordsPath", _path);
        return LogSet.of(TestTable.of(table), Stream.of(message()));
    }

    /** This table has no extras, so it keeps only the columns. */
    LogSet unnesting() throws IOException {
        ObjectNode table = JsonUtils.newObjectNode();
        ObjectNode columns =
                table.putObject("columns").putNull("indexableExtras").putNull("unindexableExtras");
        _columns.forEach(column -> columns.put(unnested(column), "STRING"));
        ObjectNode complexTypes = table.putObject("ingestion").putObject("complexTypeConfig");
        for (int dot = _path.indexOf('.'); dot >= 0; dot = _path.indexOf('.', dot + 1)) {
            complexTypes.withArrayProperty("fieldsToUnnest").add(_path.substring(0, dot));
        }
        complexTypes.withArrayProperty("fieldsToUnnest").add(_path);
        return LogSet.of(TestTable.of(table).withoutBlock(), Stream.of(message()));
    }

    private String message() {
        Random random = new Random(1);
        if (this == CLOUDTRAIL) {
            return "{\"Records\":[" + join(RECORDS, i -> fill(EVENT, List.of("GetObject", "PutObject"), random)) + "]}";
        }
        IntFunction<String> record = i -> fill(LOG_RECORD, List.of("INFO", "WARN"), random);
        IntFunction<String> scope = i -> SCOPE.formatted(i, join(RECORDS / RESOURCES / SCOPES, record));
        return "{\"resourceLogs\":[" + join(RESOURCES, i -> RESOURCE.formatted(i, join(SCOPES, scope))) + "]}";
    }

    private static String fill(String template, List<String> kinds, Random random) {
        return template.formatted(
                random.nextInt(200),
                random.nextInt(60),
                kinds.get(random.nextInt(kinds.size())),
                new UUID(random.nextLong(), random.nextLong()),
                new UUID(random.nextLong(), random.nextLong()));
    }

    private static String join(int count, IntFunction<String> element) {
        return IntStream.range(0, count).mapToObj(element).collect(Collectors.joining(","));
    }
}
