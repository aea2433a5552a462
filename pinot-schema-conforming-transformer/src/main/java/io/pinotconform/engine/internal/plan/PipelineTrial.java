package io.pinotconform.engine.internal.plan;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.FilterConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * Pinot's own pipeline for a table, less our block, to see beforehand what becomes of a row. It belongs to one thread.
 */
public final class PipelineTrial {
    /** Pinot 1.3 fills a result that it is given, and later ones return it, so no compiled call links on all. */
    private static final Method PROCESS_ROW = Arrays.stream(TransformPipeline.class.getMethods())
            .filter(method -> method.getName().equals("processRow"))
            .findAny()
            .orElseThrow();

    private final TransformPipeline _pipeline;

    private PipelineTrial(Layout layout, TableConfig table) {
        _pipeline = new TransformPipeline(table, layout.schema());
    }

    /** Every step of the table. */
    public static PipelineTrial of(Layout layout) {
        return new PipelineTrial(layout, withoutBlock(layout));
    }

    /** Has no filter, and only the transform configs that give these names. A step that fails gives null. */
    public static PipelineTrial deriving(Layout layout, Set<String> names) {
        TableConfig table = withoutBlock(layout);
        IngestionConfig ingestion = Objects.requireNonNull(table.getIngestionConfig());
        ingestion.setFilterConfig(new FilterConfig(null));
        ingestion.setContinueOnError(true);
        ingestion.setTransformConfigs(ListUtils.emptyIfNull(ingestion.getTransformConfigs()).stream()
                .filter(transform -> names.contains(transform.getColumnName()))
                .collect(Collectors.toList()));
        return new PipelineTrial(layout, table);
    }

    private static TableConfig withoutBlock(Layout layout) {
        TableConfig table;
        try {
            table = JsonUtils.jsonNodeToObject(layout.tableConfig().toJsonNode(), TableConfig.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        IngestionConfig ingestion =
                table.getIngestionConfig() == null ? new IngestionConfig() : table.getIngestionConfig();
        ingestion.setEnrichmentConfigs(ListUtils.emptyIfNull(ingestion.getEnrichmentConfigs()).stream()
                .filter(enricher -> !TableConfigs.isBlock(enricher))
                .collect(Collectors.toList()));
        table.setIngestionConfig(ingestion);
        return table;
    }

    /** Runs a copy of the row, and returns it, or null if the filter drops it. Throws what the pipeline throws. */
    public @Nullable GenericRow run(GenericRow row) {
        return run(row, new GenericRow());
    }

    /** The same, with an empty row that takes the copy. */
    public @Nullable GenericRow run(GenericRow row, GenericRow copy) {
        copy.init(row);
        TransformPipeline.Result result;
        try {
            if (PROCESS_ROW.getParameterCount() == 1) {
                result = (TransformPipeline.Result) PROCESS_ROW.invoke(_pipeline, copy);
            } else {
                result = TransformPipeline.Result.class.getConstructor().newInstance();
                PROCESS_ROW.invoke(_pipeline, copy, result);
            }
        } catch (InvocationTargetException e) {
            return ExceptionUtils.rethrow(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot run Pinot's transform pipeline. Use Pinot 1.3 to 1.5.", e);
        }
        List<GenericRow> rows = result.getTransformedRows();
        return rows.isEmpty() ? null : rows.get(0);
    }
}
