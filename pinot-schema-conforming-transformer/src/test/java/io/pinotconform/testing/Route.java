package io.pinotconform.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.pinot.spi.data.readers.GenericRow;

/** The ways from a message into Pinot's transform pipeline. */
public enum Route {
    DECODER,
    /** Reads the message as a file. */
    READER,
    /** The enricher that Pinot makes from the block's URIs, behind Pinot's JSON decoding. */
    ENRICHER,
    /** The enricher that a program constructs, behind Pinot's JSON decoding. */
    CONSTRUCTED_ENRICHER,
    /** The decoder, with Pinot's JSON decoding as its delegate. */
    WRAPPING_DECODER,
    /** The reader, with Pinot's JSON reading as its delegate. */
    WRAPPING_READER;

    /** Whether the engine sees the message itself, rather than what Pinot's JSON decoding makes of it. */
    public boolean readsBytes() {
        return this == DECODER || this == READER;
    }

    public boolean readsFiles() {
        return this == READER || this == WRAPPING_READER;
    }

    /** Sets the route up, and takes one message through it. */
    public Outcome ingest(TestTable table, String message) throws Exception {
        try (Ingestion ingestion = new Ingestion(this, table)) {
            return ingestion.ingest(message.getBytes(UTF_8));
        }
    }

    /** The message as this route's engine gets it: Pinot's decoding turns booleans into text and rounds decimals. */
    public String asSeen(String message) {
        if (readsBytes()) {
            return message;
        }
        return Json.write(new StandInJsonDecoder()
                .decode(message.getBytes(UTF_8), new GenericRow())
                .getFieldToValueMap());
    }
}
