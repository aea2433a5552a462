package io.pinotconform.plugin.broker;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.compat.ClusterState;
import io.pinotconform.compat.WebRole;
import io.pinotconform.query.PathQuery;
import io.pinotconform.query.QueryForm;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerRequestFilter;
import javax.ws.rs.container.ContainerResponseContext;
import javax.ws.rs.container.ContainerResponseFilter;
import javax.ws.rs.core.Configuration;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.StreamingOutput;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.common.utils.config.QueryOptionsUtils;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.CommonConstants.Broker.Request;
import org.apache.pinot.spi.utils.CommonConstants.Broker.Request.QueryOptionKey;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.glassfish.jersey.internal.inject.InjectionManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Rewrites the SQL of a request before Pinot parses it. It stands before every query of a cluster, so whatever is not
 * ours, or cannot be read, goes on as it came.
 */
public abstract class PathFilter implements ContainerRequestFilter, ContainerResponseFilter {
    /** In the role's config, {@code false} turns it off. */
    private static final String ENABLED = "pinot.conform.paths.enabled";

    private static final Logger LOGGER = LoggerFactory.getLogger(PathFilter.class);
    private static final String COMPARE = "query/compare";
    private static final String MULTI_STAGE = "query";
    private static final Map<WebRole, Set<String>> ENDPOINTS =
            Map.of(WebRole.BROKER, Set.of("query/sql", MULTI_STAGE, COMPARE), WebRole.CONTROLLER, Set.of("sql"));

    /** The properties of a request: how to finish its answer, and whether its caller was refused. */
    private static final String FINISH = PathFilter.class.getName() + ".finish";

    private static final String IS_REFUSED = PathFilter.class.getName() + ".refused";

    private final WebRole _role;
    private final InjectionManager _services;

    /** Null if it is off. */
    private @Nullable ClusterTables _tables;

    protected PathFilter(WebRole role, InjectionManager services, Configuration application) {
        _role = role;
        _services = services;
        try {
            ClusterTables tables = new ClusterTables(ClusterState.of(role, services::getInstance));
            tables.share();
            Object config = application.getProperty("pinotConfiguration");
            _tables = config instanceof PinotConfiguration && !((PinotConfiguration) config).getProperty(ENABLED, true)
                    ? null
                    : tables;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            LOGGER.error("Queries cannot name paths, because this Pinot's tables cannot be read", e);
        }
    }

    @Override
    public final void filter(ContainerRequestContext request) throws IOException {
        ClusterTables tables = _tables;
        String endpoint = StringUtils.strip(request.getUriInfo().getPath(), "/");
        SqlRequest body =
                tables != null && Objects.requireNonNull(ENDPOINTS.get(_role)).contains(endpoint)
                        ? SqlRequest.of(request)
                        : null;
        if (tables == null || body == null) {
            return;
        }
        try {
            Map<String, String> rewritten = new HashMap<>();
            for (String field :
                    endpoint.equals(COMPARE) ? List.of(Request.SQL_V1, Request.SQL_V2) : List.of(Request.SQL)) {
                String sql = body.get(field) == null ? body.get(Request.SQL) : body.get(field);
                if (sql != null && tables.mayBeNamedIn(sql)) {
                    rewrite(request, body, sql, endpoint.equals(MULTI_STAGE) || field.equals(Request.SQL_V2), tables)
                            .ifPresent(query -> rewritten.put(field, query));
                }
            }
            if (!rewritten.isEmpty()) {
                body.replace(rewritten);
            }
        } catch (SqlCompilationException e) {
            request.abortWith(SqlResponses.error(request, String.valueOf(e.getMessage())));
        } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
            LOGGER.warn("A query could not be rewritten", e);
            request.abortWith(SqlResponses.error(
                    request,
                    "pinot-conform could not rewrite this query: " + ExceptionUtils.getRootCauseMessage(e)
                            + "\nTo give it to Pinot as it is, start it with SET " + PathQuery.OPTION + " = false;"));
        }
    }

    private Optional<String> rewrite(
            ContainerRequestContext request, SqlRequest body, String sql, boolean forcesStages, ClusterTables tables) {
        SqlNodeAndOptions parsed;
        Map<String, String> options;
        try {
            parsed = CalciteSqlParser.compileToSqlNodeAndOptions(sql);
            options = new HashMap<>(body.options(_role));
        } catch (RuntimeException | StackOverflowError e) {
            return Optional.empty();
        }
        if (forcesStages) {
            options.put(QueryOptionKey.USE_MULTISTAGE_ENGINE, "true");
        }
        options.putAll(parsed.getOptions());
        boolean isMultiStage = QueryOptionsUtils.isUseMultistageEngine(options)
                || QueryForm.beyondOneStage(parsed.getSqlNode()) != null;
        // The single-stage engine ignores the option.
        String database = Optional.ofNullable(request.getHeaderString(CommonConstants.DATABASE))
                .orElse(isMultiStage ? options.get(CommonConstants.DATABASE) : null);
        List<String> named = QueryForm.tablesOf(parsed.getSqlNode()).stream()
                .map(name -> tables.resolve(name, database))
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
        if (PathQuery.isOff(options) || named.stream().noneMatch(tables::isOurs)) {
            return Optional.empty();
        }
        if (!named.stream().allMatch(table -> mayRead(request, table, isMultiStage))) {
            // Pinot refuses it as it would without us, so that not even an error tells of the table.
            request.setProperty(IS_REFUSED, true);
            return Optional.empty();
        }
        PathQuery query = PathQuery.of(parsed, options, tables.inDatabase(database), false);
        // The later pages of a cursor do not come by here, and must have the types of the first.
        boolean isWhole = !QueryOptionsUtils.isGetCursor(options)
                && !request.getUriInfo().getQueryParameters().containsKey(QueryOptionKey.GET_CURSOR);
        JsonNode notes = query != null && Boolean.parseBoolean(options.get(PathQuery.NOTES)) ? query.notes() : null;
        if (query != null
                && isWhole
                && (notes != null || !query.resultTypes().columns().isEmpty())) {
            request.setProperty(FINISH, (UnaryOperator<StreamingOutput>)
                    answer -> SqlResponses.finished(answer, query.resultTypes(), notes));
        }
        return Optional.ofNullable(query).map(PathQuery::sql);
    }

    private boolean mayRead(ContainerRequestContext request, String table, boolean isMultiStage) {
        try {
            return _role.mayRead(_services::getInstance, (HttpHeaders) request, table, isMultiStage);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            LOGGER.debug("The caller counts as refused", e);
            return false;
        }
    }

    // The property is the one that this class has set.
    @SuppressWarnings("unchecked")
    @Override
    public final void filter(ContainerRequestContext request, ContainerResponseContext response) throws IOException {
        Object finish = request.getProperty(FINISH);
        if (request.getProperty(IS_REFUSED) != null
                && "-1".equals(response.getHeaderString(SqlResponses.ERROR_HEADER))) {
            response.setEntity(SqlResponses.error(
                            request,
                            "pinot-conform left this query as it was, because the broker's access control"
                                    + " refused COUNT(*) on one of its tables."
                                    + " Grant that, or start the query with SET " + PathQuery.OPTION + " = false;")
                    .getEntity());
        } else if (finish != null && response.getEntity() instanceof StreamingOutput) {
            response.setEntity(((UnaryOperator<StreamingOutput>) finish).apply((StreamingOutput) response.getEntity()));
        }
    }
}
