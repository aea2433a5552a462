package io.pinotconform.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.plugin.ConformingRecordReaderConfig;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.spi.utils.JsonUtils;

/** A temporary folder that holds a table's schema and table config, for the routes that are told their URIs. */
public final class TableFolder implements Closeable {
    private final Path _folder = Files.createTempDirectory("pinot-conform");
    private final TestTable _table;

    public TableFolder(TestTable table) throws IOException {
        _table = table;
        write("schema.json", table.schema().toSingleLineJsonString().getBytes(UTF_8));
        write("table.json", table.tableConfig().toJsonString().getBytes(UTF_8));
    }

    public Path folder() {
        return _folder;
    }

    public File write(String name, byte[] content) throws IOException {
        return Files.write(_folder.resolve(name), content).toFile();
    }

    /** The table with a block that names these files, as the enricher route needs it. */
    public TestTable tableWithUris() throws IOException {
        return _table.withOptions(uris());
    }

    /** A reader config that names these files, bound from a map as a job spec's {@code configs} are. */
    public ConformingRecordReaderConfig readerConfig(Map<String, String> otherConfigs) throws IOException {
        Map<String, String> configs = new HashMap<>(uris());
        configs.putAll(otherConfigs);
        return JsonUtils.jsonNodeToObject(JsonUtils.objectToJsonNode(configs), ConformingRecordReaderConfig.class);
    }

    private Map<String, String> uris() {
        return Map.of(
                "schemaURI", _folder.resolve("schema.json").toUri().toString(),
                "tableConfigURI", _folder.resolve("table.json").toUri().toString());
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(_folder.toFile());
    }
}
