package io.pinotconform.cli.migrate;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.BaseRecordExtractor;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordExtractorConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** One table config's way from a message to its stored row, through Pinot's transform pipeline. */
final class Side {
    private final TransformPipeline _pipeline;
    private final @Nullable Conformer _conformer;
    private final Extractor _extractor = new Extractor();

    private Side(TableConfig table, Schema schema, @Nullable Conformer conformer) {
        _pipeline = new TransformPipeline(table, schema);
        _conformer = conformer;
    }

    static Side builtIn(JsonNode table, Schema schema) throws IOException {
        try {
            return new Side(JsonUtils.jsonNodeToObject(table, TableConfig.class), schema, null);
        } catch (RuntimeException e) {
            throw new Failure("The built-in cannot run with this config and schema: " + Failure.reason(e), e);
        }
    }

    static Side ours(ConformPlan plan) {
        return new Side(plan.roles().tableConfig(), plan.roles().schema(), plan.newConformer());
    }

    /** No row if the record is filtered, and null if it fails. The error may quote a dropped value, so is not kept. */
    @Nullable
    List<GenericRow> store(byte[] record) {
        try {
            GenericRow decoded = _conformer == null
                    ? _extractor.extract(JsonUtils.bytesToMap(record, 0, record.length), new GenericRow())
                    : _conformer.conform(record, 0, record.length, new GenericRow());
            return _pipeline.processRow(decoded).getTransformedRows();
        } catch (IOException | RuntimeException e) {
            return null;
        }
    }

    /** Pinot's JSON decoder is no dependency of ours. It leaves all conversion to this base class. */
    private static final class Extractor extends BaseRecordExtractor<Map<String, Object>> {
        private static final long serialVersionUID = 1L;

        @Override
        public void init(@Nullable Set<String> fields, @Nullable RecordExtractorConfig config) {}

        @Override
        public GenericRow extract(Map<String, Object> record, GenericRow row) {
            record.forEach((key, value) -> row.putValue(key, value == null ? null : convert(value)));
            return row;
        }
    }
}
