package io.pinotconform.cli.segment;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.Adler32;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.TableConfig;

/**
 * Compares a segment's files with the CRC that Pinot recorded when it built them. Pinot's own CrcUtils cannot do so
 * later, because it would count the row mappings that the first opening adds.
 */
public final class SegmentCrc {
    private static final List<String> ADDED_LATER = List.of(
            V1Constants.SEGMENT_CREATION_META,
            V1Constants.Indexes.LUCENE_TEXT_INDEX_DOCID_MAPPING_FILE_EXTENSION,
            V1Constants.Indexes.VECTOR_HNSW_INDEX_DOCID_MAPPING_FILE_EXTENSION);

    private SegmentCrc() {}

    public static void check(TableConfig table, Path segment) throws Exception {
        if (isRewrittenOnOpening(table)) {
            return;
        }
        String recorded = new SegmentMetadataImpl(segment.toFile()).getCrc();
        String found = Long.toString(compute(segment));
        if (!found.equals(recorded)) {
            throw new IOException("It is damaged: its files have the CRC " + found + ", not " + recorded + ".");
        }
    }

    /** In this mode a text index rewrites its own settings, which the CRC covers. */
    private static boolean isRewrittenOnOpening(TableConfig table) {
        return table.toJsonNode().findValuesAsText("docIdTranslatorMode").stream()
                .anyMatch(mode -> mode.toLowerCase(Locale.ROOT).equals("tryoptimize"));
    }

    private static long compute(Path segment) throws IOException {
        List<File> files = FileUtils.listFiles(segment.toFile(), null, true).stream()
                // Hidden files are those of file browsers and of Hadoop's copies.
                .filter(file -> !file.getName().startsWith("."))
                .filter(file -> ADDED_LATER.stream().noneMatch(file.getName()::endsWith))
                .sorted()
                .toList();
        try (CheckedOutputStream out = new CheckedOutputStream(OutputStream.nullOutputStream(), new Adler32())) {
            for (File file : files) {
                Files.copy(file.toPath(), out);
            }
            return out.getChecksum().getValue();
        }
    }
}
