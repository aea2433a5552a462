package io.pinotconform.cli.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.ProxyInputStream;

/** A file's bytes without their compression. The stream supports marks, and throws {@link Unreadable} at a fault. */
record Unpacked(InputStream in, boolean wasCompressed) {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Closes the stream if it fails. */
    static Unpacked of(InputStream stored) throws IOException {
        try {
            InputStream in = new BufferedInputStream(stored, BUFFER_BYTES);
            Signature signature = Signature.of(in);
            IOFunction<InputStream, InputStream> codec = switch (signature) {
                case GZIP ->
                    packed -> GzipCompressorInputStream.builder()
                            .setInputStream(packed)
                            .setDecompressConcatenated(true)
                            .get();
                case ZSTD -> packed -> new ZstdCompressorInputStream(new LastByteAlone(packed));
                case BZIP2 -> packed -> new BZip2CompressorInputStream(packed, true);
                case XZ ->
                    packed -> XZCompressorInputStream.builder()
                            .setInputStream(packed)
                            .setDecompressConcatenated(true)
                            .get();
                case LZ4 -> packed -> new FramedLZ4CompressorInputStream(packed, true);
                default -> null;
            };
            return codec == null
                    ? new Unpacked(in, false)
                    : new Unpacked(new Packed(in, signature).through(codec), true);
        } catch (IOException e) {
            IOUtils.closeQuietly(stored);
            throw e;
        }
    }

    /** zstd-jni misses a cut in a frame that came in the same read as the end of the frame before it. */
    private static final class LastByteAlone extends ProxyInputStream {
        LastByteAlone(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            in.mark(length);
            int count = in.read(target, offset, length);
            if (count <= 1) {
                return count;
            }
            in.reset();
            return in.read(target, offset, count - 1);
        }
    }

    /** Each codec words its faults differently. A file is cut if the codec failed after it asked for more. */
    private static final class Packed extends ProxyInputStream {
        private final String _codec;
        private boolean _ended;

        Packed(InputStream in, Signature codec) {
            super(in);
            _codec = codec.name().toLowerCase(Locale.ROOT);
        }

        @Override
        protected void afterRead(int count) {
            _ended = count < 0;
        }

        @Override
        protected void handleIOException(IOException e) throws IOException {
            throw e instanceof Unreadable ? e : new Unreadable(String.valueOf(e.getMessage()));
        }

        InputStream through(IOFunction<InputStream, InputStream> codec) throws IOException {
            InputStream plain;
            try {
                plain = codec.apply(this);
            } catch (IOException e) {
                throw explained(e);
            }
            return new BufferedInputStream(
                    new ProxyInputStream(plain) {
                        @Override
                        protected void handleIOException(IOException e) throws IOException {
                            throw explained(e);
                        }

                        /** The codecs' own estimates may read, or fail. */
                        @Override
                        public int available() {
                            return 0;
                        }
                    },
                    BUFFER_BYTES);
        }

        private IOException explained(IOException e) {
            if (e instanceof Unreadable) {
                return e;
            }
            return _ended ? Unreadable.cut(_codec) : Unreadable.damaged(_codec);
        }
    }
}
