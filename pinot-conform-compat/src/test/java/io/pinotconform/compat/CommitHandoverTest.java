package io.pinotconform.compat;

import static org.testng.Assert.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.local.io.writer.impl.DirectMemoryManager;
import org.apache.pinot.segment.local.realtime.converter.RealtimeSegmentConverter;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentConfig;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentStatsHistory;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.creator.SegmentVersion;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.testng.annotations.Test;

public class CommitHandoverTest {
    private static final String NAME = "t__0__0__20260101T0000Z";

    @Test
    public void pinotReadsAConsumingSegmentOnTheThreadThatCommittedIt() throws Exception {
        CommitHandover<String> handover = new CommitHandover<>();
        List<String> taken = new ArrayList<>();
        TableConfig table =
                new TableConfigBuilder(TableType.REALTIME).setTableName("t").build();
        Path folder = Files.createTempDirectory("compat");
        RealtimeSegmentConfig config = new RealtimeSegmentConfig.Builder(
                        new IndexLoadingConfig(table, PipelineTest.SCHEMA))
                .setTableNameWithType("t_REALTIME")
                .setSegmentName(NAME)
                .setStreamName("t")
                .setSchema(PipelineTest.SCHEMA)
                .setCapacity(1)
                .setConsumerDir(folder.toString())
                .setSegmentZKMetadata(new SegmentZKMetadata(NAME))
                .setMemoryManager(new DirectMemoryManager(NAME))
                .setStatsHistory(RealtimeSegmentStatsHistory.deserializeFrom(
                        folder.resolve("stats").toFile()))
                .build();
        MutableSegmentImpl segment = new MutableSegmentImpl(config, null) {
            @Override
            public void commit() {
                handover.leave("a", NAME);
            }

            @Override
            public DataSource getDataSourceNullable(String column) {
                Optional.ofNullable(handover.take(column)).ifPresent(taken::add);
                return super.getDataSourceNullable(column);
            }
        };
        try {
            GenericRow row = new GenericRow();
            row.putValues(Map.of("a", 1, "extras", "{}"));
            segment.index(row, null);
            new RealtimeSegmentConverter(
                            segment,
                            null,
                            folder.resolve("out").toString(),
                            PipelineTest.SCHEMA,
                            "t_REALTIME",
                            table,
                            NAME,
                            false)
                    .build(SegmentVersion.v3, null);
            assertEquals(taken, List.of(NAME));
        } finally {
            segment.destroy();
            FileUtils.deleteDirectory(folder.toFile());
        }
    }
}
