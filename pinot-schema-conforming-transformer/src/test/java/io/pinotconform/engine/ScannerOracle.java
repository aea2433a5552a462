package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.internal.KeySuffix;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.TestTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.pinot.spi.data.readers.GenericRow;

/**
 * Holds any bytes against Jackson: the scanner must agree on whether they are one JSON value, and the engine must give
 * back what Jackson reads. Jackson gets them through the JDK's strict UTF-8 decoder, which is the deliberate
 * difference: its own byte parser lets overlong forms and encoded surrogates pass, and guesses at UTF-16.
 */
final class ScannerOracle {
    private static final int MAX_DEPTH = 100;
    private static final JsonFactory JACKSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();
    /** Jackson's character parser looks only at the low byte of an escape's digit, so it reads U+0563 as "c". */
    private static final Pattern FOREIGN_HEX_DIGIT =
            Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+\\\\u\\p{XDigit}{0,3}\\P{ASCII}");

    private static final String COLUMNS = "'columns':{'i':'INT','l':'LONG','f':'FLOAT','d':'DOUBLE','n':'BIG_DECIMAL',"
            + "'b':'BOOLEAN','t':'TIMESTAMP','y':'BYTES','s':{'dataType':'STRING','maxLength':9},'m':'STRING[]',"
            + "'j':'JSON','j.s':'STRING','o.i':'LONG[]','o.o.d':'DOUBLE'}";

    private final JsonScanner _scanner = new JsonScanner(MAX_DEPTH, new KeySuffix("_x")::endsPartOf, (byte) 'x');
    private final Table _plain;
    private final Table _dropping;

    ScannerOracle() throws IOException {
        _plain = new Table("{" + COLUMNS + ",'config':{'unindexableFieldSuffix':'_x'}}");
        _dropping = new Table("{" + COLUMNS + ",'config':{'unindexableFieldSuffix':'_x',"
                + "'fieldPathsToDrop':['**.p','o.*.q'],'maxIndexableExtrasLength':40}}");
    }

    /** Says whether the bytes are JSON. */
    boolean check(byte[] bytes) throws IOException {
        boolean valid = jacksonAccepts(bytes)
                && !FOREIGN_HEX_DIGIT.matcher(new String(bytes, UTF_8)).find();
        assertEquals(scannerAccepts(bytes, bytes.length), valid, "valid JSON");
        // What lies past the end must not count, however well it would go on.
        byte[] padded = Arrays.copyOf(bytes, bytes.length + 32);
        Arrays.fill(padded, bytes.length, padded.length, (byte) (bytes.length % 2 == 0 ? '"' : '1'));
        assertEquals(scannerAccepts(padded, bytes.length), valid, "valid JSON, before other bytes");
        for (Table table : new Table[] {_plain, _dropping}) {
            if (valid) {
                String text = new String(bytes, UTF_8);
                table.assertRestores(text.strip().startsWith("{") ? text : "{\"s\":%s,\"v\":%s}".formatted(text, text));
            }
            table.assertOnlyRejects(bytes);
        }
        return valid;
    }

    private boolean scannerAccepts(byte[] bytes, int end) {
        _scanner.reset(bytes, end);
        try {
            return _scanner.skipSpace(_scanner.skipValue(_scanner.skipSpace(0), 0)) == end;
        } catch (BadJsonException fault) {
            return false;
        }
    }

    private static boolean jacksonAccepts(byte[] bytes) {
        try (JsonParser parser = JACKSON.createParser(
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString())) {
            int open = 0;
            do {
                JsonToken token = parser.nextToken();
                if (token == null) {
                    return false;
                }
                parser.finishToken();
                open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            } while (open > 0);
            return parser.nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }

    private static final class Table {
        private final TestTable _table;
        private final ConformPlan _plan;
        private final Conformer _conformer;

        Table(String definition) throws IOException {
            _table = TestTable.of(definition);
            _plan = _table.plan();
            _conformer = _plan.newConformer();
        }

        void assertRestores(String record) {
            byte[] bytes = record.getBytes(UTF_8);
            String restored = _plan.restore(_conformer.conform(bytes, 0, bytes.length, new GenericRow()));
            JsonNode expected;
            try {
                expected = Json.parse(record);
                Json.canonical(expected);
            } catch (UncheckedIOException | NumberFormatException | ArithmeticException e) {
                // An exponent past the range of a BigDecimal: Jackson has no value to compare with.
                return;
            }
            Records.assertRestored(_table, restored, expected);
        }

        /** As a message and as a file, anything gives rows or rejects, and comes to an end. */
        void assertOnlyRejects(byte[] bytes) throws IOException {
            try {
                _conformer.conform(bytes, 0, bytes.length, new GenericRow());
            } catch (RejectedRecordException e) {
                e.reject().toJson();
            }
            try (RecordStream records = _conformer.read(new ByteArrayInputStream(bytes))) {
                for (int count = 0; records.hasNext(); count++) {
                    assertEquals(count <= bytes.length, true, "the stream ends");
                    try {
                        records.next(new GenericRow());
                    } catch (RejectedRecordException e) {
                        e.reject().toJson();
                    }
                }
            } catch (UncheckedIOException e) {
                assertEquals(e.getMessage().matches("line \\d+: The file .*"), true, e.getMessage());
            }
        }
    }
}
