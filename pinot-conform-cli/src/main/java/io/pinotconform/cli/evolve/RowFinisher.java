package io.pinotconform.cli.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.engine.internal.rewrite.RowRewriter;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.TimestampIndexUtils;
import org.jspecify.annotations.Nullable;

/** Takes the rows of one segment through the engine and the table's transforms. It belongs to one thread. */
final class RowFinisher {
    private static final int MAX_PIPELINES = 64;

    /** A row as the new segment is to store it, the digest that it must have there, and the size of its JSON. */
    record Finished(RowRewriter.Kind kind, GenericRow row, long digest, int bytes) {}

    private final RowRewriter _rewriter;
    private final List<String> _newDerived;

    /** A replayed reject is a new record, and meets every transform and the filter. */
    private final TransformPipeline _whole;

    /** A stored row meets no filter, and only the transforms of the columns that its segment lacks. */
    private final TransformPipeline _forNewColumns;

    /** By the columns that they compute again, beside the new ones. */
    private final LoadingCache<Set<String>, TransformPipeline> _forStaleColumns;

    private final TransformPipeline _typesOnly;

    RowFinisher(TableDefinition table, Layout layout, RowRewriter rewriter, Set<String> storedColumns) {
        _rewriter = rewriter;
        _newDerived = layout.schema().getPhysicalColumnNames().stream()
                .filter(column -> layout.isDerived(column) && !storedColumns.contains(column))
                .toList();
        _whole = pipeline(table.tableConfig(), table.schema(), column -> true);
        // A transform whose result is no column only feeds others.
        _forNewColumns = pipeline(
                withoutFilter(table),
                table.schema(),
                column -> _newDerived.isEmpty()
                        ? TimestampIndexUtils.isValidColumnWithGranularity(column)
                        : !storedColumns.contains(column));
        _forStaleColumns = CacheBuilder.newBuilder()
                .maximumSize(MAX_PIPELINES)
                .build(CacheLoader.from(stale -> pipeline(
                        withoutFilter(table),
                        table.schema(),
                        column -> stale.contains(column) || !storedColumns.contains(column))));
        _typesOnly = pipeline(withoutFilter(table), table.schema(), column -> false);
    }

    private static TableConfig withoutFilter(TableDefinition table) {
        JsonNode json = table.tableConfig().toJsonNode();
        json.withObject("/ingestionConfig").remove(List.of("filterConfig", "rowTimeValueCheck"));
        return TableDefinition.tableConfigOf(json);
    }

    @SuppressWarnings("deprecation")
    private static TransformPipeline pipeline(TableConfig table, Schema schema, Predicate<String> computes) {
        TimestampIndexUtils.applyTimestampIndex(table, schema);
        IngestionConfig ingestion = table.getIngestionConfig();
        if (ingestion != null && ingestion.getTransformConfigs() != null) {
            ingestion.getTransformConfigs().removeIf(each -> !computes.test(each.getColumnName()));
        }
        schema.getAllFieldSpecs().stream()
                .filter(column -> !computes.test(column.getName()))
                .forEach(column -> column.setTransformFunction(null));
        return new TransformPipeline(table, schema);
    }

    /** The message of a {@link Failure} says why the row cannot be rewritten, and quotes no value. */
    Finished finish(GenericRow stored) {
        RowRewriter.Result result = rewrite(stored, true);
        if (result.kind() == RowRewriter.Kind.RECORD) {
            try {
                return finished(stored, result, run(forStoredRow(result), result));
            } catch (RuntimeException e) {
                // Pinot's messages quote values.
                throw new Failure("Pinot's transforms failed on it, with a "
                        + Throwables.getRootCause(e).getClass().getSimpleName()
                        + ". The derived columns to compute are "
                        + Stream.concat(_newDerived.stream(), result.staleColumns().stream())
                                .toList() + ". Correct their functions, or set continueOnError to store a null.");
            }
        }
        GenericRow row = tryToRun(result.kind() == RowRewriter.Kind.REPLAYED ? _whole : forStoredRow(result), result);
        if (row != null) {
            Finished finished = finished(stored, result, row);
            // A record that its row would not give back is safer as a reject.
            if (_rewriter.digestOf(row) == result.digest()) {
                return finished;
            }
        }
        RowRewriter.Result reject = rewrite(stored, false);
        return finished(stored, reject, run(_typesOnly, reject));
    }

    private TransformPipeline forStoredRow(RowRewriter.Result result) {
        return result.staleColumns().isEmpty() ? _forNewColumns : _forStaleColumns.getUnchecked(result.staleColumns());
    }

    private RowRewriter.Result rewrite(GenericRow stored, boolean replays) {
        try {
            return _rewriter.rewrite(stored, replays);
        } catch (RejectedRecordException e) {
            throw new Failure("The table now refuses its record, with the reason "
                    + e.reject().reason() + ". Undo the change that causes that.");
        } catch (ConfigException e) {
            throw new Failure(String.join(" ", e.problems()));
        } catch (IllegalArgumentException e) {
            throw new Failure(Failure.reason(e), e);
        }
    }

    private Finished finished(GenericRow stored, RowRewriter.Result result, @Nullable GenericRow row) {
        if (row == null) {
            throw new IllegalStateException("The table's transforms must give one row for each row.");
        }
        _rewriter.keepStoredColumns(stored, result, row);
        return new Finished(result.kind(), row, result.digest(), result.bytes());
    }

    private static @Nullable GenericRow tryToRun(TransformPipeline pipeline, RowRewriter.Result result) {
        try {
            return run(pipeline, result);
        } catch (RuntimeException e) {
            return null;
        }
    }

    /** Null unless exactly one row comes out. */
    private static @Nullable GenericRow run(TransformPipeline pipeline, RowRewriter.Result result) {
        List<GenericRow> rows = pipeline.processRow(result.rowForTransforms()).getTransformedRows();
        return rows.size() == 1 ? rows.get(0) : null;
    }
}
