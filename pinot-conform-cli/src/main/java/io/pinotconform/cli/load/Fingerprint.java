package io.pinotconform.cli.load;

import com.google.common.io.ByteStreams;
import io.pinotconform.cli.input.Input;
import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/** The length and the SHA-256 of an input's uncompressed content, by which a table knows that it has the input. */
record Fingerprint(long bytes, String sha256) {
    /** A partition counts as content, since equal files in two partitions hold different records. */
    static Fingerprint of(Input input, Map<String, String> partition) {
        return starts(input, partition, List.of(Long.MAX_VALUE)).get(0);
    }

    /** Identifies the first so many bytes of the content, for each of the ascending lengths, in one pass. */
    static List<Fingerprint> starts(Input input, Map<String, String> partition, List<Long> lengths) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        new TreeMap<>(partition).forEach((key, value) -> DigestUtils.updateDigest(digest, key + '\0' + value + '\0'));
        List<Fingerprint> starts = new ArrayList<>();
        try (InputStream in = new DigestInputStream(input.content(), digest)) {
            long read = 0;
            for (long length : lengths) {
                read += ByteStreams.exhaust(ByteStreams.limit(in, length - read));
                starts.add(new Fingerprint(read, HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest())));
            }
            return starts;
        } catch (IOException | CloneNotSupportedException e) {
            throw input.failure(e);
        }
    }
}
