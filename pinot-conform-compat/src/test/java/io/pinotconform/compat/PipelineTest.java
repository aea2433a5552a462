package io.pinotconform.compat;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertThrows;
import static org.testng.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.recordtransformer.RecordTransformerUtils;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.ingestion.FilterConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.recordtransformer.RecordTransformer;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.testng.annotations.Test;

/** What we rely on in Pinot's transform pipeline. */
public class PipelineTest {
    static final Schema SCHEMA = new Schema.SchemaBuilder()
            .setSchemaName("t")
            .addSingleValueDimension("a", DataType.INT)
            .addSingleValueDimension("extras", DataType.STRING)
            .build();

    private static TableConfig table() {
        IngestionConfig ingestion = new IngestionConfig();
        ingestion.setContinueOnError(true);
        ingestion.setFilterConfig(new FilterConfig("plus(source, 0) = 7"));
        return new TableConfigBuilder(TableType.OFFLINE)
                .setTableName("t")
                .setIngestionConfig(ingestion)
                .build();
    }

    /** Pinot's own steps, behind one that stands where an enricher does. */
    private static TransformPipeline pipeline(FieldRequest fields, UnaryOperator<GenericRow> enricher) {
        List<RecordTransformer> steps = new ArrayList<>(RecordTransformerUtils.getDefaultTransformers(table(), SCHEMA));
        steps.add(0, new RecordTransformer() {
            @Override
            public List<String> getInputColumns() {
                return fields.names();
            }

            @Override
            public void withInputColumnsForDownstreamTransformers(Set<String> names) {
                fields.takeOver(names);
            }

            @Override
            public List<GenericRow> transform(List<GenericRow> rows) {
                return List.of(enricher.apply(rows.get(0)));
            }
        });
        return new TransformPipeline("t_OFFLINE", steps);
    }

    private static GenericRow row(int source) {
        GenericRow row = new GenericRow();
        row.putValue("source", source);
        return row;
    }

    @Test
    public void emptyingPinotsSetAsksForAllFields() {
        assertTrue(FieldRequest.CAN_ASK_FOR_ALL);
        FieldRequest all = new FieldRequest(true);
        assertEquals(pipeline(all, row -> row).getInputColumns(), Set.of());
        assertEquals(all.readDownstream(), Set.of("a", "extras", "source"));
        assertTrue(FieldRequest.isPinots(
                pipeline(new FieldRequest(false), row -> row).getInputColumns()));
    }

    @Test
    public void aFollowedRowCallsBackAfterTheLastStepUnlessItIsFiltered() {
        List<String> heard = new ArrayList<>();
        TransformPipeline pipeline = pipeline(
                new FieldRequest(true),
                row -> FollowedRow.of(row)
                        .whenRead(field -> {
                            if (CallStack.FILTER.isCalling() && CallStack.PIPELINE.isCalling()) {
                                heard.add(field);
                            }
                        })
                        .whenArrived(arrived ->
                                heard.add(new TreeSet<>(arrived.written()) + " " + arrived.isNullValue("a"))));
        pipeline.processRow(row(1));
        pipeline.processRow(row(7));
        assertEquals(heard, List.of("source", "[a, extras] true", "source"));
    }

    @Test
    public void theSegmentBuilderSkipsARowOnAnExceptionButStopsOnOurError() throws Exception {
        assertEquals(
                build(() -> {
                    throw new IllegalStateException();
                }),
                1);
        assertThrows(
                IngestionStoppedError.class,
                () -> build(() -> {
                    throw new IngestionStoppedError("Stop.");
                }));
    }

    @Test
    public void theSegmentBuilderReadsOnTheCallingThread() throws Exception {
        List<Boolean> seen = new ArrayList<>();
        build(() -> seen.add(CallStack.SEGMENT_BUILDER.isCalling()));
        assertEquals(seen, List.of(true, true));
    }

    /** Builds a segment of two rows, with a step at the second, and gives its number of rows. */
    private static int build(Runnable step) throws Exception {
        Path folder = Files.createTempDirectory("compat");
        try {
            SegmentGeneratorConfig config = new SegmentGeneratorConfig(table(), SCHEMA);
            config.setOutDir(folder.toString());
            SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
            driver.init(config, new GenericRowRecordReader(List.of(row(1), row(2))) {
                @Override
                public GenericRow next(GenericRow reuse) {
                    GenericRow row = super.next(reuse);
                    if (!hasNext()) {
                        step.run();
                    }
                    return row;
                }
            });
            driver.build();
            return driver.getSegmentStats().getTotalDocCount();
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    @Test
    public void pinotSaysWhatAFunctionReads() {
        assertEquals(FunctionArguments.of("concat(a, upper(b), '-')"), List.of("a", "b"));
        assertEquals(FunctionArguments.of(SCHEMA.getFieldSpecFor("a")), List.of());
    }
}
