package io.pinotconform.config.internal;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** Finds what would make a table lose data unasked, or leave a column that can never be filled. */
final class LayoutChecks {
    /** The types that come back unchanged from a MAP column, which Pinot stores as JSON. */
    private static final Set<DataType> MAP_VALUE_TYPES =
            EnumSet.of(DataType.INT, DataType.LONG, DataType.FLOAT, DataType.DOUBLE, DataType.BOOLEAN, DataType.STRING);

    private static final Set<DataType> SINGLE_VALUE_TYPES =
            EnumSet.of(DataType.JSON, DataType.MAP, DataType.BIG_DECIMAL);

    /** With the single-value types, all that the engine can fill. A later Pinot has more. */
    private static final Set<DataType> MULTI_VALUE_TYPES = EnumSet.of(
            DataType.INT,
            DataType.LONG,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.BOOLEAN,
            DataType.TIMESTAMP,
            DataType.STRING,
            DataType.BYTES);

    private final Layout _layout;
    private final BlockOptions _config;
    private final List<String> _problems;

    LayoutChecks(Layout layout, List<String> problems) {
        _layout = layout;
        _config = layout.config();
        _problems = problems;
    }

    void run() {
        checkOwnColumns();
        checkExtras();
        checkRejectColumn();
        checkStandInTime();
        checkPaths();
        checkNamedColumns(
                "columnNameToJsonKeyPathMap",
                _config.columnNameToJsonKeyPathMap().keySet());
        checkNamedColumns("lossyColumns", _config.lossyColumns());
        checkNamedColumns("nullMarkers", _config.policies().columnMarkers().keySet());
        checkSpellings();
        checkPolicies();
        _config.policies().columnsFromArrays().forEach(this::checkCopy);
        checkTextColumns();
        checkOtherTransformers();
    }

    private void checkOwnColumns() {
        Set<String> seen = new HashSet<>();
        for (FieldSpec column : _layout.ownColumns()) {
            if (!seen.add(column.getName())) {
                refuse(column, "is named by two options. Give each its own column.");
            }
            if (_layout.isDerived(column.getName())) {
                refuse(column, "is written by the plugin, but Pinot derives it too. Remove its transform function.");
            }
        }
    }

    private void checkExtras() {
        StorageOptions storage = _config.storage();
        FieldSpec indexable = _layout.indexableExtras();
        FieldSpec unindexable = storage.enableUnindexableExtras() ? _layout.unindexableExtras() : null;
        BlockOptions.Limits limits = _config.limits();
        String addUnindexable = "Add a JSON column '" + _config.unindexableExtrasField() + "' to the schema";
        if (indexable != null) {
            checkHoldsJson(indexable, Math.min(limits.maxRecordBytes(), limits.maxIndexableExtrasLength()));
            if (unindexable == null && storage.enableUnindexableExtras() && _layout.jsonIndex(indexable) != null) {
                refuse(
                        indexable,
                        "has a JSON index, but no column takes what that index cannot. " + addUnindexable + ".");
            }
        } else if (storage.enableIndexableExtras()) {
            _problems.add("The schema has no column '" + _config.indexableExtrasField() + "' for what has no column of"
                    + " its own. Add it with the type JSON, or name another in indexableExtrasField.");
        }
        if (unindexable != null) {
            checkHoldsJson(unindexable, limits.maxRecordBytes());
            if (_layout.jsonIndex(unindexable) != null) {
                refuse(unindexable, "takes the values that harm a JSON index, but has one. Remove that index.");
            }
        } else if (limits.maxIndexableExtrasLength() != Integer.MAX_VALUE) {
            _problems.add("maxIndexableExtrasLength is set, but no column takes what it moves. " + addUnindexable
                    + ", or remove the option.");
        }
    }

    private void checkSpellings() {
        Map<String, List<String>> declared = _config.spelling().columnKeySpellings();
        checkNamedColumns(SpellingOptions.DECLARED, declared.keySet());
        declared.forEach((column, keys) -> {
            String path = _config.columnNameToJsonKeyPathMap().getOrDefault(column, column);
            String spelt = String.join(".", keys);
            if (!spelt.equals(path) && (_layout.columnPaths().containsKey(column) || isAwaited(column))) {
                _problems.add(SpellingOptions.DECLARED + " gives '" + column + "' keys that spell '" + spelt
                        + "', but its path is '" + path + "'. Correct the keys, or give the column that path in"
                        + " columnNameToJsonKeyPathMap.");
            }
        });
    }

    private void checkPolicies() {
        RecordPolicies policies = _config.policies();
        for (String name : policies.staticValues().keySet()) {
            FieldSpec column = _layout.schema().getFieldSpecFor(name);
            if (column == null) {
                _problems.add("staticValues names '" + name
                        + "', which the schema lacks. Add the column, or remove the entry.");
            } else if (_layout.ownColumns().contains(column) || _layout.isDerived(name)) {
                refuse(
                        column,
                        "has a static value, but the plugin or Pinot fills it too. Remove it from staticValues.");
            } else {
                checkType(column);
            }
        }
        Set<String> timeColumns = new LinkedHashSet<>(policies.dateFormats().keySet());
        timeColumns.removeAll(policies.columnsFromArrays().keySet());
        checkNamedColumns("dateFormats", timeColumns);
        for (String name : policies.dateFormats().keySet()) {
            FieldSpec column = _layout.schema().getFieldSpecFor(name);
            if (column != null && _layout.timeUnitNanos(column) == 0) {
                refuse(
                        column,
                        "has dateFormats, but is " + describe(column) + ". Make it a TIMESTAMP, or a dateTime"
                                + " column of the type INT or LONG with an EPOCH format.");
            } else if (column != null && _config.lossyColumns().contains(name)) {
                checkReadsItsOwnUnit(column, policies.dateFormats().getOrDefault(name, DateFormats.NONE));
            }
        }
        checkNumberFormats(policies);
        for (String path : _config.storage().fieldPathsToPreserveInput()) {
            if (!_layout.columnPaths().containsValue(path)) {
                _problems.add("fieldPathsToPreserveInput names '" + path
                        + "', which is no column's path. Add the column," + " or remove the entry.");
            }
        }
    }

    private void checkNumberFormats(RecordPolicies policies) {
        Set<String> named = new LinkedHashSet<>(policies.numberFormats().keySet());
        named.removeAll(policies.columnsFromArrays().keySet());
        checkNamedColumns("numberFormats", named);
        for (String name : policies.numberFormats().keySet()) {
            FieldSpec column = _layout.schema().getFieldSpecFor(name);
            if (column != null && (!column.getDataType().isNumeric() || _layout.timeUnitNanos(column) != 0)) {
                refuse(
                        column,
                        "has numberFormats, but is " + describe(column) + ". Make it an INT, LONG, FLOAT, DOUBLE or"
                                + " BIG_DECIMAL that holds no time, or remove the entry.");
            }
        }
    }

    /** A lossy column restores as its own count, and a rewrite reads that count again. */
    private void checkReadsItsOwnUnit(FieldSpec column, DateFormats formats) {
        long own = _layout.timeUnitNanos(column);
        if (!formats.epochUnits().isEmpty()
                && formats.epochUnits().stream().noneMatch(unit -> unit.toNanos(1) == own)) {
            refuse(
                    column,
                    "is in lossyColumns, so it restores in its own unit, which its dateFormats would read as another."
                            + " Add that unit to its dateFormats (epochMillis for a TIMESTAMP), or remove it from"
                            + " lossyColumns.");
        }
    }

    private void checkCopy(String name, String path) {
        FieldSpec column = _layout.schema().getFieldSpecFor(name);
        if (column == null) {
            if (!isAwaited(name)) {
                _problems.add("columnsFromArrays names '" + name
                        + "', which the schema lacks. Add it as a multi-value column, or remove the entry.");
            }
            return;
        }
        if (column.isSingleValueField()) {
            refuse(column, "is in columnsFromArrays, but holds a single value. Set its singleValueField to false.");
        }
        if (_layout.ownColumns().contains(column)
                || _layout.isDerived(name)
                || _config.policies().staticValues().containsKey(name)) {
            refuse(column, "is in columnsFromArrays, but the plugin or Pinot fills it too. Give each its own column.");
        }
        if (path.isEmpty()
                || ArrayPaths.hasSubscript(path)
                || KeyPattern.split(path).contains("*")
                || KeyPattern.split(path).contains("**")) {
            refuse(
                    column,
                    "has the path '" + path + "' in columnsFromArrays. Write keys alone, without wildcards or"
                            + " brackets, such as resources.ARN.");
        }
        checkNotCovered(column, path, "fieldPathsToDrop", _config.fieldPathsToDrop());
        checkType(column);
    }

    private void checkTextColumns() {
        FieldSpec misfits = _layout.misfitColumns();
        if (misfits != null && (misfits.getDataType() != DataType.STRING || misfits.isSingleValueField())) {
            refuse(misfits, "(misfitColumnsField) is " + describe(misfits) + ". Make it a multi-value STRING.");
        }
        FieldSpec text = _layout.mergedTextIndex();
        if (text != null && text.getDataType() != DataType.STRING) {
            refuse(text, "(mergedTextIndexField) is " + describe(text) + ". Make it a STRING.");
        }
    }

    private void checkRejectColumn() {
        FieldSpec column = _layout.rejectedRecord();
        if (column == null) {
            return;
        }
        checkHoldsJson(column, Integer.MAX_VALUE);
        if (_layout.tableConfig().isUpsertEnabled() || _layout.tableConfig().isDedupEnabled()) {
            refuse(
                    column,
                    "(rejectedRecordField) cannot be used on an upsert or dedup table, where a reject's default"
                            + " primary key would overwrite another row. Remove the column from the schema.");
        }
    }

    private void checkStandInTime() {
        FieldSpec flag = _layout.standInTimeFlag();
        if (flag == null) {
            return;
        }
        if (flag.getDataType() != DataType.BOOLEAN || !flag.isSingleValueField()) {
            refuse(flag, "(standInTimeField) is " + describe(flag) + ". Make it a single-value BOOLEAN.");
        } else if (!flag.getDefaultNullValue().equals(0)) {
            refuse(
                    flag,
                    "(standInTimeField) is true by default, so older rows would lose their time in a restore. Remove"
                            + " its defaultNullValue.");
        }
        String time = _layout.tableConfig().getValidationConfig().getTimeColumnName();
        if (_layout.recordTime() == null && !_layout.isDerived(time)) {
            _problems.add("standInTimeField needs a time column that records fill, or that is derived from them. Set"
                    + " segmentsConfig.timeColumnName to such a column, or remove the option.");
        }
    }

    private void checkHoldsJson(FieldSpec column, int longestValue) {
        DataType type = column.getDataType();
        if ((type != DataType.JSON && type != DataType.STRING) || !column.isSingleValueField()) {
            refuse(column, "is " + describe(column) + ", but must hold JSON. Give it the type JSON, single-value.");
        } else if (_layout.storedLength(column) < longestValue) {
            refuse(
                    column,
                    "has a maxLength of " + _layout.storedLength(column) + ", at which Pinot would cut its JSON."
                            + " Set its maxLengthExceedStrategy to NO_ACTION, or make it a JSON column without one.");
        }
    }

    private void checkPaths() {
        Map<String, String> columnOfPath = new HashMap<>();
        _layout.columnPaths().forEach((name, path) -> {
            FieldSpec column = _layout.schema().getFieldSpecFor(name);
            String other = columnOfPath.put(path, name);
            if (other != null) {
                refuse(
                        column,
                        "has the path '" + path + "', as '" + other + "' has. Give one another path in"
                                + " columnNameToJsonKeyPathMap, or derive it with transformConfigs.");
            }
            if (!_layout.isDerived(name)) {
                checkReachable(column, path);
            }
            checkType(column);
        });
    }

    private void checkReachable(FieldSpec column, String path) {
        checkNotCovered(column, path, "fieldPathsToDrop", _config.fieldPathsToDrop());
        checkNotCovered(column, path, "fieldPathsToUnindex", _config.policies().fieldPathsToUnindex());
        if (!Set.of(DataType.STRING, DataType.JSON, DataType.MAP).contains(column.getDataType())) {
            checkNotCovered(
                    column,
                    path,
                    "fieldPathsToHash, whose hashes need a STRING column,",
                    _config.reshape().fieldPathsToHash());
        }
        String suffix = _config.unindexableFieldSuffix();
        if (new KeySuffix(suffix).isIn(path)) {
            refuse(
                    column,
                    "can never be filled: its path '" + path + "' has a key that ends in '" + suffix
                            + "'. Remove the column, or choose another unindexableFieldSuffix.");
        }
    }

    private void checkNotCovered(FieldSpec column, String path, String option, List<KeyPattern> patterns) {
        for (KeyPattern pattern : patterns) {
            if (pattern.covers(path)) {
                refuse(
                        column,
                        "can never be filled: '" + pattern + "' in " + option + " covers its path '" + path
                                + "'. Remove the column, or narrow the pattern.");
            }
        }
    }

    private void checkType(FieldSpec column) {
        DataType type = column.getDataType();
        if (!MULTI_VALUE_TYPES.contains(type) && !SINGLE_VALUE_TYPES.contains(type)) {
            refuse(
                    column,
                    "is " + describe(column) + ", which the plugin cannot fill. Make it a STRING for text, or a"
                            + " single-value JSON column for objects and arrays.");
        } else if (SINGLE_VALUE_TYPES.contains(type) && !column.isSingleValueField()) {
            refuse(
                    column,
                    "is " + describe(column) + ", which Pinot cannot ingest. Make it a single-value JSON column.");
        } else if (type == DataType.MAP) {
            FieldSpec value = column instanceof ComplexFieldSpec
                    ? ((ComplexFieldSpec) column).getChildFieldSpec(ComplexFieldSpec.VALUE_FIELD)
                    : null;
            if (value == null || !MAP_VALUE_TYPES.contains(value.getDataType()) || !value.isSingleValueField()) {
                refuse(
                        column,
                        "is a MAP whose values would not come back unchanged. Give it a single-value 'value'"
                                + " child of a type in " + MAP_VALUE_TYPES + ", or make it a JSON column.");
            }
        }
    }

    private void checkNamedColumns(String option, Set<String> names) {
        Set<String> columns = _layout.columnPaths().keySet();
        for (String name : names) {
            if (!columns.contains(name) && !isAwaited(name)) {
                _problems.add(option + " names '" + name + "', which is no column that records fill. "
                        + (columns.isEmpty() ? "" : "Did you mean '" + OptionReader.nearest(name, columns) + "'? ")
                        + "Add the column to the schema, or remove the entry.");
            }
        }
    }

    /** A column's options are set before the column is added, so that no row is stored with one and not the other. */
    private boolean isAwaited(String column) {
        String path = _config.columnNameToJsonKeyPathMap().getOrDefault(column, column);
        return !_layout.schema().hasColumn(column) && _config.pendingPaths().contains(path);
    }

    private void checkOtherTransformers() {
        if (_layout.ingestionConfig().getSchemaConformingTransformerConfig() != null) {
            _problems.add("Pinot's built-in transformer is switched on too, and would conform each row a second time."
                    + " Remove ingestionConfig.schemaConformingTransformerConfig.");
        }
        if (_layout.ingestionConfig().getComplexTypeConfig() != null) {
            _problems.add("ingestionConfig.complexTypeConfig would flatten and unnest records, which could then not be"
                    + " restored. Remove it: a column named for a nested path is filled without it.");
        }
    }

    private void refuse(FieldSpec column, String problem) {
        _problems.add("Column '" + column.getName() + "' " + problem);
    }

    private static String describe(FieldSpec column) {
        return (column.isSingleValueField() ? "" : "multi-value ") + column.getDataType();
    }
}
