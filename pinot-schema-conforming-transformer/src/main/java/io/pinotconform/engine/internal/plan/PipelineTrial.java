package io.pinotconform.engine.internal.plan;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.FilterConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.config.table.ingestion.TransformConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.spi.utils.TimestampIndexUtils;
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
        keepTransforms(ingestion, names::contains);
        return new PipelineTrial(layout, table);
    }

    /**
     * Lacks the filter and the transform configs that read stream metadata, which Pinot adds after a row is conformed.
     * Null if no function is left, or if an enricher or a function in the schema reads metadata.
     */
    public static @Nullable PipelineTrial withoutMetadata(Layout layout) {
        TableConfig table = withoutBlock(layout);
        IngestionConfig ingestion = Objects.requireNonNull(table.getIngestionConfig());
        Derivations derivations = new Derivations(layout);
        Predicate<String> isMetadata = name -> StreamDataDecoderImpl.isSpecialKeyType(name)
                || derivations.fieldsBehind(name).stream().anyMatch(StreamDataDecoderImpl::isSpecialKeyType);
        Set<String> tried = new HashSet<>(derivations.results());
        // A timestamp index only truncates a time.
        Predicate<String> isLeftOut = isMetadata.or(TimestampIndexUtils::isValidColumnWithGranularity);
        ListUtils.emptyIfNull(ingestion.getTransformConfigs()).stream()
                .map(TransformConfig::getColumnName)
                .filter(isLeftOut)
                .forEach(tried::remove);
        keepTransforms(ingestion, tried::contains);
        List<String> filtered = FilterFields.named(layout);
        boolean triesFilter = !filtered.isEmpty() && filtered.stream().noneMatch(isMetadata);
        if (!triesFilter) {
            ingestion.setFilterConfig(new FilterConfig(null));
        }
        boolean hasSteps = triesFilter || !tried.isEmpty();
        return hasSteps && tried.stream().noneMatch(isMetadata) ? new PipelineTrial(layout, table) : null;
    }

    private static void keepTransforms(IngestionConfig ingestion, Predicate<String> isKept) {
        ingestion.setTransformConfigs(ListUtils.emptyIfNull(ingestion.getTransformConfigs()).stream()
                .filter(transform -> isKept.test(transform.getColumnName()))
                .collect(Collectors.toList()));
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
