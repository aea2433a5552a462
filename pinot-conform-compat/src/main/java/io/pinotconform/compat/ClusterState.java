package io.pinotconform.compat;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.pinot.common.utils.DatabaseUtils;
import org.apache.pinot.spi.config.provider.PinotConfigProvider;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The table definitions that a broker or a controller keeps current from ZooKeeper. It relies on two private fields of
 * the broker's request handlers, and on the method names of Pinot's {@code TableCache}, a class before 1.5 and an
 * interface since.
 */
public final class ClusterState {
    private final PinotConfigProvider _cache;
    private final boolean _ignoresCase;

    /** Views that the cache keeps current, by a name in lower case if the cluster ignores case. */
    private final Map<String, String> _tables;

    private final Map<String, String> _logicalTables;

    public ClusterState(PinotConfigProvider cache) throws ReflectiveOperationException {
        _cache = cache;
        _ignoresCase = (Boolean) MethodUtils.invokeMethod(cache, "isIgnoreCase");
        _tables = names(cache, "getTableNameMap");
        // Pinot 1.3 has none.
        _logicalTables = MethodUtils.getAccessibleMethod(cache.getClass(), "getLogicalTableNameMap") == null
                ? Map.of()
                : names(cache, "getLogicalTableNameMap");
    }

    @SuppressWarnings("unchecked")
    private static Map<String, String> names(Object cache, String getter) throws ReflectiveOperationException {
        return (Map<String, String>) MethodUtils.invokeMethod(cache, getter);
    }

    public static ClusterState of(WebRole role, Function<Class<?>, Object> services)
            throws ReflectiveOperationException {
        if (role == WebRole.CONTROLLER) {
            Object resources =
                    services.apply(Class.forName("org.apache.pinot.controller.helix.core.PinotHelixResourceManager"));
            return new ClusterState((PinotConfigProvider) MethodUtils.invokeMethod(resources, "getTableCache"));
        }
        Object handlers = services.apply(Class.forName("org.apache.pinot.broker.requesthandler.BrokerRequestHandler"));
        Object handler = FieldUtils.readField(handlers, "_singleStageBrokerRequestHandler", true);
        return new ClusterState((PinotConfigProvider) FieldUtils.readField(handler, "_tableCache", true));
    }

    public PinotConfigProvider definitions() {
        return _cache;
    }

    /** The stored name of the table or logical table that a name means in a database. Null if there is none. */
    public @Nullable String resolve(String written, @Nullable String database) {
        String name;
        try {
            name = DatabaseUtils.translateTableName(written, database, _ignoresCase);
        } catch (RuntimeException e) {
            // Pinot tells the user what is wrong with the name.
            return null;
        }
        String key = _ignoresCase ? name.toLowerCase(Locale.getDefault()) : name;
        return _tables.getOrDefault(key, _logicalTables.get(key));
    }

    /** With and without their types. */
    public Collection<String> tables() {
        return _tables.values();
    }

    public Collection<String> logicalTables() {
        return _logicalTables.values();
    }

    /** The tables that hold the rows of a stored name, each with its type. Some may not exist. */
    public List<String> physicalTables(String name) {
        if (!_logicalTables.containsValue(name)) {
            return TableNameBuilder.getTableTypeFromTableName(name) != null
                    ? List.of(name)
                    : List.of(
                            TableNameBuilder.OFFLINE.tableNameWithType(name),
                            TableNameBuilder.REALTIME.tableNameWithType(name));
        }
        Map<?, ?> tables = Failable.get(() -> (Map<?, ?>) MethodUtils.invokeMethod(
                MethodUtils.invokeMethod(_cache, "getLogicalTableConfig", name), "getPhysicalTableConfigMap"));
        return tables.keySet().stream().map(String::valueOf).sorted().collect(Collectors.toList());
    }
}
