package io.pinotconform.config.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.ConfigException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.jspecify.annotations.Nullable;

/** The properties of the {@code schemaConforming} block, typed. Immutable. docs/options.md explains each one. */
public final class BlockOptions {
    public static final String ENRICHER_TYPE = "schemaConforming";

    /** The deepest nesting that Jackson, and so Pinot, reads back. */
    public static final int MAX_DEPTH_LIMIT = 1000;

    /** A record, its extras and a text made of them must each fit in one Java array. */
    public static final int MAX_RECORD_BYTES_LIMIT = 1 << 28;

    /** The option, and its alias. */
    static final List<String> PENDING_OPTIONS = List.of("pendingPaths", "backfillingPaths");

    private final String _indexableExtrasField;
    private final OptionalColumn _unindexableExtrasField;
    private final String _unindexableFieldSuffix;
    private final @Nullable RecordsPath _recordsPath;
    private final List<KeyPattern> _fieldPathsToDrop;
    private final Map<String, String> _columnNameToJsonKeyPathMap;
    private final Set<String> _lossyColumns;
    private final @Nullable String _schemaUri;
    private final @Nullable String _tableConfigUri;
    private final boolean _rewriteStoredRows;
    private final OptionalColumn _rejectedRecordField;
    private final Limits _limits;
    private final RecordPolicies _policies;
    private final StorageOptions _storage;
    private final ReshapeOptions _reshape;
    private final SpellingOptions _spelling;
    private final Set<String> _pendingPaths = new LinkedHashSet<>();
    private final TextIndexOptions _textIndex;
    private final JsonIndexOptions _jsonIndex;
    private final Map<String, String> _defaults;

    BlockOptions(@Nullable JsonNode properties, List<String> problems) {
        OptionReader options = new OptionReader(properties, problems);
        _indexableExtrasField = options.text("indexableExtrasField", "indexableExtras");
        _unindexableExtrasField = new OptionalColumn(options, "unindexableExtrasField", "unindexableExtras");
        _unindexableFieldSuffix = options.text("unindexableFieldSuffix", "_noIndex");
        _recordsPath = RecordsPath.read(options);
        _fieldPathsToDrop = RecordsPath.patterns(options, "fieldPathsToDrop", _recordsPath);
        _columnNameToJsonKeyPathMap = options.textMap("columnNameToJsonKeyPathMap");
        _lossyColumns = options.texts("lossyColumns");
        _schemaUri = options.optionalText("schemaURI");
        _tableConfigUri = options.optionalText("tableConfigURI");
        _rewriteStoredRows = options.flag("rewriteStoredRows", false);
        _rejectedRecordField = new OptionalColumn(options, "rejectedRecordField", "rejectedRecord");
        _limits = new Limits(options);
        _policies = new RecordPolicies(options);
        _storage = new StorageOptions(options);
        _reshape = new ReshapeOptions(options, _recordsPath);
        _spelling = new SpellingOptions(options, _reshape.keepShape());
        PENDING_OPTIONS.forEach(option -> _pendingPaths.addAll(options.texts(option)));
        _textIndex = new TextIndexOptions(options);
        _jsonIndex = new JsonIndexOptions(options);
        _defaults = options.finish();

        if (options.isSet("schemaURI") != options.isSet("tableConfigURI")) {
            options.problem("Only one of schemaURI and tableConfigURI is set. Set both for the enricher route, or"
                    + " neither for the decoder and reader routes.");
        }
        if (_rewriteStoredRows && !options.isSet("schemaURI") && !options.isSet("tableConfigURI")) {
            options.problem("rewriteStoredRows is true, but Pinot gives a minion task's enricher no schema. Add"
                    + " schemaURI and tableConfigURI to the block.");
        }
        if (_unindexableFieldSuffix.contains(".")) {
            options.problem("unindexableFieldSuffix is '" + _unindexableFieldSuffix + "', but a dot separates keys, so"
                    + " no key could end so. Choose a suffix without a dot.");
        }
    }

    /** Reads the properties of a block. Null gives the defaults. */
    public static BlockOptions parse(@Nullable JsonNode properties) {
        List<String> problems = new ArrayList<>();
        BlockOptions config = new BlockOptions(properties, problems);
        ConfigException.throwIfAny(problems);
        return config;
    }

    /** Reads the one block of a table config. */
    public static BlockOptions from(TableConfig tableConfig) {
        return parse(propertiesOf(tableConfig));
    }

    static @Nullable JsonNode propertiesOf(TableConfig tableConfig) {
        List<EnrichmentConfig> blocks = TableConfigs.blocks(tableConfig);
        if (blocks.size() != 1) {
            throw new ConfigException(List.of("Table " + tableConfig.getTableName() + " has " + blocks.size() + " "
                    + ENRICHER_TYPE + " blocks. Give ingestionConfig.enrichmentConfigs exactly one, such as"
                    + " {\"enricherType\": \"" + ENRICHER_TYPE + "\", \"properties\": {}}."));
        }
        return blocks.get(0).getProperties();
    }

    public String indexableExtrasField() {
        return _indexableExtrasField;
    }

    /** The column's name. Unless the option is set, the schema need not have it. */
    public String unindexableExtrasField() {
        return _unindexableExtrasField.name();
    }

    public String unindexableFieldSuffix() {
        return _unindexableFieldSuffix;
    }

    /** Null if messages are not split. */
    public @Nullable RecordsPath recordsPath() {
        return _recordsPath;
    }

    public List<KeyPattern> fieldPathsToDrop() {
        return _fieldPathsToDrop;
    }

    public boolean drops(String path) {
        return _fieldPathsToDrop.stream().anyMatch(pattern -> pattern.covers(path));
    }

    /**
     * For each setting that prevents a lossless restore, a sentence on what is lost. Empty if records restore whole.
     */
    public List<String> losses() {
        List<String> losses = new ArrayList<>();
        if (!_lossyColumns.isEmpty()) {
            losses.add(loss("lossyColumns", "only the converted value is stored for " + _lossyColumns));
        }
        if (!_policies.nullMarkers().isEmpty()) {
            losses.add(loss("nullMarkers", "it does not keep the strings " + _policies.nullMarkers()));
        }
        if (!_storage.fieldPathsToSkipStorage().isEmpty()) {
            losses.add(loss("fieldPathsToSkipStorage", "the extras do not keep " + _storage.fieldPathsToSkipStorage()));
        }
        if (!_storage.enableIndexableExtras()) {
            losses.add(
                    loss("enableIndexableExtras is false, which", "misfits and values without a column are discarded"));
        }
        if (!_storage.enableUnindexableExtras()) {
            losses.add(loss("enableUnindexableExtras is false, which", "suffixed and unindexed values are discarded"));
        }
        return losses;
    }

    private static String loss(String setting, String lost) {
        return setting + " prevents a lossless restore: " + lost + ".";
    }

    public Map<String, String> columnNameToJsonKeyPathMap() {
        return _columnNameToJsonKeyPathMap;
    }

    public Set<String> lossyColumns() {
        return _lossyColumns;
    }

    public @Nullable String schemaUri() {
        return _schemaUri;
    }

    public @Nullable String tableConfigUri() {
        return _tableConfigUri;
    }

    public boolean rewriteStoredRows() {
        return _rewriteStoredRows;
    }

    /** The column's name. Unless the option is set, the schema need not have it. */
    public String rejectedRecordField() {
        return _rejectedRecordField.name();
    }

    public Limits limits() {
        return _limits;
    }

    public RecordPolicies policies() {
        return _policies;
    }

    public StorageOptions storage() {
        return _storage;
    }

    public SpellingOptions spelling() {
        return _spelling;
    }

    public ReshapeOptions reshape() {
        return _reshape;
    }

    /** Whether some values must appear in no log, error or report. */
    public boolean hasSecrets() {
        return secretRules().values().stream().anyMatch(entries -> !entries.isEmpty());
    }

    /** The entries, as written, of each option that keeps values secret. */
    public Map<String, List<String>> secretRules() {
        Map<String, List<String>> rules = new LinkedHashMap<>();
        List<Collection<?>> entries =
                List.of(_fieldPathsToDrop, _reshape.fieldPathsToHash(), _reshape.patternsToRedact());
        for (int i = 0; i < entries.size(); i++) {
            rules.put(
                    ReshapeOptions.SECRET_OPTIONS.get(i),
                    entries.get(i).stream().map(Object::toString).collect(Collectors.toList()));
        }
        return rules;
    }

    /** The patterns of the paths that are dropped or hashed. */
    public List<KeyPattern> secretPaths() {
        return ListUtils.union(_fieldPathsToDrop, _reshape.fieldPathsToHash());
    }

    /** The paths whose columns are being added. Their options may stand in the block before the schema has them. */
    public Set<String> pendingPaths() {
        return _pendingPaths;
    }

    public TextIndexOptions textIndex() {
        return _textIndex;
    }

    public JsonIndexOptions jsonIndex() {
        return _jsonIndex;
    }

    OptionalColumn unindexableExtrasColumn() {
        return _unindexableExtrasField;
    }

    OptionalColumn rejectedRecordColumn() {
        return _rejectedRecordField;
    }

    /** Every option's name, with its default as the docs spell it. */
    Map<String, String> defaults() {
        return _defaults;
    }

    /** How large a record and its parts may grow. */
    public static final class Limits {
        private final int _maxDepth;
        private final int _maxRecordBytes;
        private final int _maxIndexableExtrasLength;
        private final int _maxJsonIndexEntries;
        private final int _maxJsonIndexBytes;
        private final int _maxExpandedBytes;

        private Limits(OptionReader options) {
            _maxDepth = options.number("maxDepth", 500, 1, MAX_DEPTH_LIMIT);
            _maxRecordBytes = options.number("maxRecordBytes", 16 << 20, 2, MAX_RECORD_BYTES_LIMIT);
            _maxIndexableExtrasLength = options.number("maxIndexableExtrasLength", 0, 0, Integer.MAX_VALUE);
            _maxJsonIndexEntries = options.number("maxJsonIndexEntries", 500_000, 1, Integer.MAX_VALUE);
            _maxJsonIndexBytes = options.number("maxJsonIndexBytes", 64 << 20, 1, Integer.MAX_VALUE);
            _maxExpandedBytes = options.number("maxExpandedBytes", 96 << 20, 1, Integer.MAX_VALUE);
        }

        public int maxDepth() {
            return _maxDepth;
        }

        public int maxRecordBytes() {
            return _maxRecordBytes;
        }

        /** In UTF-8 bytes, and never less than the 2 of an empty object; {@link Integer#MAX_VALUE} if it is off. */
        public int maxIndexableExtrasLength() {
            return _maxIndexableExtrasLength == 0 ? Integer.MAX_VALUE : Math.max(2, _maxIndexableExtrasLength);
        }

        public int maxJsonIndexEntries() {
            return _maxJsonIndexEntries;
        }

        public int maxJsonIndexBytes() {
            return _maxJsonIndexBytes;
        }

        public int maxExpandedBytes() {
            return _maxExpandedBytes;
        }
    }
}
