package io.pinotconform.cli.segment;

import com.google.common.hash.Hashing;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.TableConfigs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.configuration2.ex.ConfigurationException;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.FieldIndexConfigsUtil;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.utils.SegmentMetadataUtils;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a segment's metadata says of the settings that it was built with, as hashes. This is a stored format. Segments
 * of other programs and of earlier releases have no notes, so their content has to tell.
 */
public final class BuildNotes {
    private static final String SECRET_RULES = "pinotConform.secretRules";

    /** One hash for each indexed column, with a space between them. */
    private static final String JSON_INDEXES = "pinotConform.jsonIndexes";

    /** Raise it when a rule comes to cover more than it did, so that stored rows are read again. */
    public static final int RULES_VERSION = 1;

    private BuildNotes() {}

    static void write(TableConfig table, SegmentGeneratorConfig config) {
        String indexes =
                FieldIndexConfigsUtil.enableConfigByColumn(StandardIndexes.json(), config.getIndexConfigsByColName())
                        .entrySet()
                        .stream()
                        .map(index -> hashOf(index.getKey(), index.getValue()))
                        .sorted()
                        .collect(Collectors.joining(" "));
        config.setCustomProperties(Map.of(JSON_INDEXES, indexes));
        if (TableConfigs.hasBlock(table)) {
            config.setCustomProperties(Map.of(SECRET_RULES, hashOf(BlockOptions.from(table))));
        }
    }

    /** The hash of the drop, hash and redact rules, and of what decides how far they reach. */
    public static String hashOf(BlockOptions config) {
        return hash(JsonUtils.objectToJsonNode(config.secretRules()) + " " + RULES_VERSION
                + config.reshape().fieldPathsToParse() + config.reshape().keyValueArrays());
    }

    static String hashOf(String column, JsonIndexConfig index) {
        return hash(column + " " + index.toJsonString());
    }

    private static String hash(String text) {
        return Hashing.sha256().hashUnencodedChars(text).toString().substring(0, 32);
    }

    /** Whether every row of the segment went through these very rules. */
    public static boolean followsRules(Path segment, BlockOptions config) throws IOException {
        return hashOf(config).equals(read(segment, SECRET_RULES));
    }

    /** Null if the segment has no such note. */
    static @Nullable List<String> jsonIndexes(Path segment) throws IOException {
        String hashes = read(segment, JSON_INDEXES);
        return hashes == null ? null : List.of(hashes.split(" "));
    }

    public static @Nullable String read(Path segment, String key) throws IOException {
        try {
            return SegmentMetadataUtils.getPropertiesConfiguration(segment.toFile())
                    .getString(key);
        } catch (ConfigurationException e) {
            throw new IOException(e);
        }
    }
}
