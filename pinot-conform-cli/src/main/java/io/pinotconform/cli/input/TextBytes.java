package io.pinotconform.cli.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Bytes and their encoding: that of the byte-order mark, or else the given one, or else UTF-8. */
record TextBytes(InputStream in, Charset charset) {
    private static TextBytes of(InputStream in, @Nullable Charset given) throws IOException {
        BOMInputStream unmarked = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new TextBytes(
                unmarked,
                unmarked.hasBOM()
                        ? Charset.forName(unmarked.getBOMCharsetName())
                        : Objects.requireNonNullElse(given, StandardCharsets.UTF_8));
    }

    /** Reading throws at bytes that are not of the encoding. */
    static Reader asText(InputStream in, @Nullable Charset given) throws IOException {
        return of(in, given).reader();
    }

    static InputStream asUtf8(InputStream in, @Nullable Charset given) throws IOException {
        TextBytes text = of(in, given);
        return text.charset.equals(StandardCharsets.UTF_8)
                ? text.in
                : ReaderInputStream.builder()
                        .setReader(text.reader())
                        .setCharset(StandardCharsets.UTF_8)
                        .get();
    }

    private Reader reader() {
        return new InputStreamReader(in, charset.newDecoder());
    }
}
