package io.pinotconform.cli.segment;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Names the segments of one load. No two loads share a name, so old and new segments can lie side by side. */
public final class SegmentNames {
    private static final Pattern OURS = Pattern.compile(".+_\\d{6,}_[0-9a-f]{12}");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final String _prefix;

    public SegmentNames(String table) {
        _prefix = String.format(
                Locale.ROOT,
                "%s_%s-%.8s",
                table.replaceAll("[^A-Za-z0-9_-]", "_"),
                TIME.format(Instant.now()),
                UUID.randomUUID());
    }

    public String name(String sha256, int sequence) {
        return String.format(Locale.ROOT, "%s_%06d_%.12s", _prefix, sequence, sha256);
    }

    /** Whether a load gave this name. Only such segments are ever cleaned up. */
    public static boolean isOurs(String name) {
        return OURS.matcher(name).matches();
    }
}
