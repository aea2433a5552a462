package io.pinotconform.compat;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.ws.rs.core.HttpHeaders;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.core.auth.Actions;
import org.apache.pinot.core.auth.FineGrainedAccessControl;
import org.apache.pinot.core.auth.TargetType;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.apache.pinot.sql.parsers.CalciteSqlCompiler;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/**
 * A role of Pinot that takes SQL over HTTP, and how it judges a caller. It relies on the names of the role's access
 * control, whose module is no dependency.
 */
public enum WebRole {
    BROKER,
    CONTROLLER;

    /** Asks what the role will ask before it answers. It may throw where the caller has no valid credentials. */
    public boolean mayRead(Function<Class<?>, Object> services, HttpHeaders headers, String table, boolean isMultiStage)
            throws ReflectiveOperationException {
        if (this == CONTROLLER) {
            Object read = Class.forName("org.apache.pinot.controller.api.access.AccessType")
                    .getField("READ")
                    .get(null);
            return (Boolean) MethodUtils.invokeMethod(
                    create(services, "org.apache.pinot.controller.api.access.AccessControlFactory"),
                    "hasAccess",
                    TableNameBuilder.extractRawTableName(table),
                    read,
                    headers,
                    Actions.Table.QUERY);
        }
        Object control = create(services, "org.apache.pinot.broker.broker.AccessControlFactory");
        Object caller = MethodUtils.invokeStaticMethod(
                Class.forName("org.apache.pinot.broker.api.resources.PinotClientRequest"),
                "makeHttpIdentity",
                services.apply(Class.forName("org.glassfish.grizzly.http.server.Request")));
        return allows(control, caller)
                && allows(control, caller, isMultiStage ? new HashSet<>(Set.of(table)) : counting(table))
                && ((FineGrainedAccessControl) control)
                        .hasAccess(headers, TargetType.TABLE, table, Actions.Table.QUERY);
    }

    private static Object create(Function<Class<?>, Object> services, String factory)
            throws ReflectiveOperationException {
        return MethodUtils.invokeMethod(services.apply(Class.forName(factory)), "create");
    }

    private static boolean allows(Object control, Object... arguments) throws ReflectiveOperationException {
        return (Boolean)
                MethodUtils.invokeMethod(MethodUtils.invokeMethod(control, "authorize", arguments), "hasAccess");
    }

    /** The least that a query can ask of a table. */
    private static BrokerRequest counting(String table) {
        PinotQuery query = CalciteSqlParser.compileToPinotQueryWithoutRewrites("SELECT COUNT(*) FROM t");
        Objects.requireNonNull(query.getDataSource()).setTableName(table);
        return CalciteSqlCompiler.convertToBrokerRequest(query);
    }
}
