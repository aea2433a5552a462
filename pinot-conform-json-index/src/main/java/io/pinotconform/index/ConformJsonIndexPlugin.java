package io.pinotconform.index;

import io.pinotconform.compat.UnusedIndexType;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.pinot.common.version.PinotVersion;
import org.apache.pinot.segment.spi.index.IndexPlugin;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.slf4j.LoggerFactory;

/**
 * How Pinot finds our JSON index, through {@link java.util.ServiceLoader}. A plugin that throws here stops the server,
 * so this class touches little of Pinot, and gives way to Pinot's own index wherever ours may not fit.
 */
public final class ConformJsonIndexPlugin implements IndexPlugin<IndexType<?, ?, ?>> {
    /** The releases whose flattening and file format ours is held against. */
    private static final String KNOWN_VERSIONS = "1\\.5\\.\\d+";

    private final IndexType<?, ?, ?> _type;
    private final int _priority;

    public ConformJsonIndexPlugin() {
        this(() -> PinotVersion.VERSION);
    }

    ConformJsonIndexPlugin(Supplier<String> version) {
        IndexType<?, ?, ?> ours = null;
        String reason;
        try {
            reason = "it knows Pinot 1.5, and this is " + version.get();
            if (version.get().matches(KNOWN_VERSIONS)) {
                ours = ConformJsonIndexType.create();
            }
        } catch (LinkageError | RuntimeException e) {
            reason = "it does not link with this Pinot (" + e + ")";
        }
        if (ours == null) {
            LoggerFactory.getLogger(ConformJsonIndexPlugin.class)
                    .warn("pinot-conform-json-index stands aside, and Pinot builds all JSON indexes: {}", reason);
        }
        _type = ours == null ? unusedType() : ours;
        _priority = ours == null ? -1 : 1;
    }

    /**
     * Pinot's own JSON plugin then wins by its priority, and this type is asked for nothing but its id, a constant that
     * loads no class. Where plugins have no priority, the id must be another.
     */
    private static IndexType<?, ?, ?> unusedType() {
        boolean hasPriorities = Arrays.stream(IndexPlugin.class.getMethods())
                .anyMatch(method -> method.getName().equals("getPriority"));
        return UnusedIndexType.create(hasPriorities ? StandardIndexes.JSON_ID : "pinot_conform_unused");
    }

    @Override
    public IndexType<?, ?, ?> getIndexType() {
        return _type;
    }

    @Override
    public int getPriority() {
        return _priority;
    }
}
