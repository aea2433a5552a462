package io.pinotconform.compat;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.apache.pinot.segment.spi.index.IndexHandler;
import org.apache.pinot.segment.spi.index.IndexReaderFactory;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.spi.config.table.IndexConfig;
import org.jspecify.annotations.Nullable;

/**
 * A type of index that no column has. A plugin that stands aside must still offer some type. It is
 * a proxy because the interface differs between Pinot's releases.
 */
public final class UnusedIndexType implements InvocationHandler {
    private final String _id;

    private UnusedIndexType(String id) {
        _id = id;
    }

    public static IndexType<?, ?, ?> create(String id) {
        return new UnusedIndexType(id).proxy(IndexType.class);
    }

    private <T> T proxy(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this));
    }

    // A proxy has no other identity than its own.
    @SuppressWarnings("ReferenceEquality")
    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) {
        switch (method.getName()) {
            case "getId":
            case "getPrettyName":
            case "toString":
                return _id;
            case "hashCode":
                return _id.hashCode();
            case "equals":
                return proxy == arguments[0];
            case "getIndexConfigClass":
                return IndexConfig.class;
            case "getDefaultConfig":
                return IndexConfig.DISABLED;
            case "getConfig":
                return Map.of();
            case "getFileExtensions":
                return List.of("." + _id);
            case "getIndexBuildLifecycle":
                return IndexType.BuildLifecycle.CUSTOM;
            case "createIndexHandler":
                return IndexHandler.NoOp.INSTANCE;
            case "getReaderFactory":
                return proxy(IndexReaderFactory.class);
            default:
                return method.getReturnType() == boolean.class ? Boolean.FALSE : null;
        }
    }
}
