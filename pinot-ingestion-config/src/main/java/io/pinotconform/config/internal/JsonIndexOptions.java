package io.pinotconform.config.internal;

/** The options of the jar that builds the JSON index. They are accepted whether that jar is there or not. Immutable. */
public final class JsonIndexOptions {
    private final boolean _fast;
    private final int _maxBuildBytes;

    JsonIndexOptions(OptionReader options) {
        _fast = options.flag("fastJsonIndex", true);
        _maxBuildBytes = options.number("maxJsonIndexBuildBytes", 64 << 20, 1 << 20, Integer.MAX_VALUE);
    }

    public boolean isFast() {
        return _fast;
    }

    public int maxBuildBytes() {
        return _maxBuildBytes;
    }
}
