package io.pinotconform.plugin;

import io.pinotconform.config.ConfigException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.spi.plugin.PluginManager;

/** Loads the classes that a route's {@code delegate} settings name, as Pinot loads its own plugins. */
final class Delegates {
    private Delegates() {}

    static <T> Class<? extends T> load(String setting, String className, Class<T> kind) {
        try {
            return PluginManager.get().loadClass(className).asSubclass(kind);
        } catch (ClassNotFoundException | ClassCastException e) {
            throw refusal(setting, className, kind, e);
        }
    }

    static <T> T create(String className, Class<T> kind, Class<?> wrapper) {
        Class<? extends T> type = load("delegate", className, kind);
        if (type == wrapper) {
            throw new ConfigException(List.of("delegate names " + className + " itself. Remove it to read JSON."));
        }
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw refusal("delegate", className, kind, e);
        }
    }

    /** The classes of a delegate's exception and its causes. Their messages may quote the record. */
    static String describe(Exception failure) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .map(each -> each.getClass().getName())
                .collect(Collectors.joining(", caused by "));
    }

    private static ConfigException refusal(String setting, String className, Class<?> kind, Exception cause) {
        return new ConfigException(List.of(setting + " names '" + className + "', which cannot be loaded as a "
                + kind.getSimpleName() + " (" + cause + "). Check the name, and that its plugin is installed."));
    }
}
