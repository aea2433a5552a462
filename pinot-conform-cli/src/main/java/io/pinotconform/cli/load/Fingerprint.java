package io.pinotconform.cli.load;

import com.google.common.io.ByteStreams;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.output.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** The length and the SHA-256 of an input's uncompressed content, by which a table knows that it has the input. */
record Fingerprint(long bytes, String sha256) {
    static Fingerprint of(Path file) {
        return starts(file, List.of(Long.MAX_VALUE)).get(0);
    }

    /** Identifies the first so many bytes of the content, for each of the ascending lengths, in one pass. */
    static List<Fingerprint> starts(Path file, List<Long> lengths) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        List<Fingerprint> starts = new ArrayList<>();
        try (InputStream in = new DigestInputStream(Input.of(file).content(), digest)) {
            long read = 0;
            for (long length : lengths) {
                read += ByteStreams.exhaust(ByteStreams.limit(in, length - read));
                starts.add(new Fingerprint(read, HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest())));
            }
            return starts;
        } catch (IOException | CloneNotSupportedException e) {
            throw new Failure(file + " is cut short or cannot be read: " + Failure.reason(e), e);
        }
    }
}
