package io.pinotconform.cli.input;

import java.util.List;
import java.util.Locale;

/** How a file holds its records. */
public enum Format {
    JSON(".json"),
    /** Read as JSON is. */
    JSONL(".jsonl", ".ndjson"),
    CSV(".csv"),
    TSV(".tsv", ".tab"),
    PARQUET(".parquet", ".parq"),
    AVRO(".avro"),
    XLSX(".xlsx", ".xlsm");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> _suffixes;

    Format(String... suffixes) {
        _suffixes = List.of(suffixes);
    }

    /** Whether its reader moves about in the file. */
    boolean seeks() {
        return this == PARQUET || this == AVRO || this == XLSX;
    }

    /** By the suffix before that of any compression. Logs have all kinds of names, so an unknown one means JSON. */
    static Format of(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|gzip|zst|zstd|bz2|bzip2|xz|lz4)$", "");
        for (Format format : values()) {
            if (format._suffixes.stream().anyMatch(name::endsWith)) {
                return format;
            }
        }
        return JSON;
    }
}
