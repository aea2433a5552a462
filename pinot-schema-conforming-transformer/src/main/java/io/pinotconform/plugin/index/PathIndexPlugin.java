package io.pinotconform.plugin.index;

import io.pinotconform.compat.UnusedIndexType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.common.version.PinotVersion;
import org.apache.pinot.segment.spi.index.IndexPlugin;
import org.apache.pinot.segment.spi.index.IndexType;
import org.slf4j.LoggerFactory;

/**
 * How Pinot finds the index types that the path index needs, through {@link java.util.ServiceLoader}. A plugin that
 * throws here stops the server, so this class touches little of Pinot.
 */
public abstract class PathIndexPlugin implements IndexPlugin<IndexType<?, ?, ?>> {
    private static final String KNOWN_VERSIONS = "1\\.5\\.\\d+";
    private static final List<IndexType<?, ?, ?>> TYPES = typesFor(() -> PinotVersion.VERSION);

    private final int _position;

    private PathIndexPlugin(int position) {
        _position = position;
    }

    static List<IndexType<?, ?, ?>> typesFor(Supplier<String> version) {
        String reason;
        try {
            if (version.get().matches(KNOWN_VERSIONS)) {
                return PathIndexType.withCompanions();
            }
            reason = "it knows Pinot 1.5, and this is " + version.get();
        } catch (LinkageError | RuntimeException e) {
            reason = "it does not link with this Pinot (" + e + ")";
        }
        LoggerFactory.getLogger(PathIndexPlugin.class)
                .warn("The path index stands aside, and queries read the rows: {}", reason);
        return Stream.of("paths", "forward", "json")
                .<IndexType<?, ?, ?>>map(name -> UnusedIndexType.create("pinot_conform_no_" + name))
                .collect(Collectors.toList());
    }

    @Override
    public final IndexType<?, ?, ?> getIndexType() {
        return TYPES.get(_position);
    }

    public static final class OfPaths extends PathIndexPlugin {
        public OfPaths() {
            super(0);
        }
    }

    /** It takes the place of Pinot's own. */
    public static final class OfForward extends PathIndexPlugin {
        public OfForward() {
            super(1);
        }

        @Override
        public int getPriority() {
            return 1;
        }
    }

    /** It gives way to any other of its name. */
    public static final class OfJsonMatch extends PathIndexPlugin {
        public OfJsonMatch() {
            super(2);
        }

        @Override
        public int getPriority() {
            return -1;
        }
    }
}
