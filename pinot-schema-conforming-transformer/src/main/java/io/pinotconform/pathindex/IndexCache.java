package io.pinotconform.pathindex;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** What has been decoded from any path index of the process. */
final class IndexCache {
    private static final long MAX_BYTES =
            Long.getLong("pinot.conform.paths.cache.bytes", Runtime.getRuntime().maxMemory() / 8);

    /** What a segment left behind goes after this time. */
    private static final long IDLE_MINUTES = 10;

    private static final Cache<Object, Map.Entry<Object, Integer>> CACHE = CacheBuilder.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((Object key, Map.Entry<Object, Integer> entry) -> entry.getValue())
            .expireAfterAccess(IDLE_MINUTES, TimeUnit.MINUTES)
            .softValues()
            .build();

    private IndexCache() {}

    // A key always comes with the same type.
    @SuppressWarnings("unchecked")
    static <T> T get(Object key, Supplier<T> decoder, ToIntFunction<T> heapBytes) {
        Map.Entry<Object, Integer> entry = CACHE.getIfPresent(key);
        if (entry != null) {
            return (T) entry.getKey();
        }
        T decoded = decoder.get();
        CACHE.put(key, Map.entry(decoded, heapBytes.applyAsInt(decoded)));
        return decoded;
    }
}
