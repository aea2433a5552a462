package io.pinotconform.config.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options that clean, complete or refuse a record. Immutable. */
public final class RecordPolicies {
    private final List<KeyPattern> _unindexed;
    private final Map<String, String> _staticValues = new LinkedHashMap<>();
    private final List<KeyPattern> _requiredPaths;
    private final int _requiredAtLeast;
    private final Set<String> _nullMarkers;
    private final Map<String, Set<String>> _columnMarkers = new LinkedHashMap<>();
    private final Map<String, DateFormats> _dateFormats = new LinkedHashMap<>();
    private final Map<String, NumberNotation> _numberFormats = new LinkedHashMap<>();
    private final Map<String, String> _columnsFromArrays;
    private final boolean _repairsJson;
    private final boolean _rejectsMisfits;
    private final OptionalColumn _misfitColumn;
    private final @Nullable String _standInTimeField;

    RecordPolicies(OptionReader options) {
        _unindexed = options.patterns("fieldPathsToUnindex");
        options.members("staticValues").forEach((column, value) -> _staticValues.put(column, value.toString()));

        OptionReader required = options.nested("requiredFields");
        _requiredPaths = required.patterns("paths");
        _requiredAtLeast = required.number("atLeast", _requiredPaths.size(), 1, Math.max(1, _requiredPaths.size()));
        required.finish();
        if (options.isSet("requiredFields") && _requiredPaths.isEmpty()) {
            options.problem("requiredFields names no path. Write it as {\"paths\": [\"id\", \"user.name\"]}.");
        }

        if (options.isObject("nullMarkers")) {
            OptionReader byColumn = options.nested("nullMarkers");
            options.members("nullMarkers")
                    .keySet()
                    .forEach(column -> _columnMarkers.put(column, byColumn.texts(column)));
            _nullMarkers = Set.of();
        } else {
            _nullMarkers = options.texts("nullMarkers");
        }
        for (Map.Entry<String, JsonNode> column : options.members("dateFormats").entrySet()) {
            _dateFormats.put(column.getKey(), DateFormats.read(options, column.getKey(), column.getValue()));
        }
        options.members("numberFormats")
                .forEach((column, value) -> _numberFormats.put(column, NumberNotation.read(options, column, value)));
        _columnsFromArrays = options.textMap("columnsFromArrays");
        _repairsJson = options.flag("repairJson", false);
        _rejectsMisfits =
                options.choice("onMisfit", List.of("rescue", "reject")).equals("reject");
        _misfitColumn = new OptionalColumn(options, "misfitColumnsField", "misfitColumns");
        _standInTimeField = options.optionalText("standInTimeField");
    }

    public List<KeyPattern> fieldPathsToUnindex() {
        return _unindexed;
    }

    /** Each column's constant, as JSON. */
    public Map<String, String> staticValues() {
        return Collections.unmodifiableMap(_staticValues);
    }

    public List<KeyPattern> requiredPaths() {
        return _requiredPaths;
    }

    public int requiredAtLeast() {
        return _requiredAtLeast;
    }

    /** Those of the whole table, which are not stored. */
    public Set<String> nullMarkers() {
        return _nullMarkers;
    }

    /** Those of single columns, which stay in the extras. */
    Map<String, Set<String>> columnMarkers() {
        return _columnMarkers;
    }

    /** The strings that are NULL in a query, at a path with this column or with none. */
    public Set<String> nullMarkersOf(@Nullable String column) {
        return _columnMarkers.getOrDefault(column, _nullMarkers);
    }

    public Map<String, DateFormats> dateFormats() {
        return Collections.unmodifiableMap(_dateFormats);
    }

    public Map<String, NumberNotation> numberFormats() {
        return Collections.unmodifiableMap(_numberFormats);
    }

    /** The path, through arrays, whose values each of these columns gets a copy of. */
    public Map<String, String> columnsFromArrays() {
        return _columnsFromArrays;
    }

    public boolean repairsJson() {
        return _repairsJson;
    }

    /** Whether {@code onMisfit} is {@code reject}. */
    public boolean rejectsMisfits() {
        return _rejectsMisfits;
    }

    @Nullable
    String standInTimeField() {
        return _standInTimeField;
    }

    OptionalColumn misfitColumn() {
        return _misfitColumn;
    }
}
