package io.pinotconform.query;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** What the parts of the rewriter share while they work on one statement. */
final class Rewriting {
    private final Tables _tables;
    private final Engine _engine;
    private final boolean _fillsGaps;
    private final Map<String, Set<String>> _paths = new LinkedHashMap<>();
    private final Set<String> _sortedStrings = new LinkedHashSet<>();
    private final Map<String, String> _options = new HashMap<>();
    private final List<Runnable> _lastSteps = new ArrayList<>();
    private final Map<Integer, DataType> _resultTypes = new TreeMap<>();
    private final Map<String, SqlNode> _misfitQueries = new LinkedHashMap<>();
    private int _names;

    Rewriting(Tables tables, Engine engine, boolean fillsGaps) {
        _fillsGaps = fillsGaps;
        _tables = tables;
        _engine = engine;
    }

    Tables tables() {
        return _tables;
    }

    boolean isMultiStage() {
        return _engine == Engine.MULTI_STAGE;
    }

    /** Whether no broker prunes segments, and no client depends on a result's type. */
    boolean isFolder() {
        return _engine == Engine.FOLDER;
    }

    /** Whether the statement has a GAPFILL, which loses track of a column that is qualified by its table. */
    boolean fillsGaps() {
        return _fillsGaps;
    }

    /** For a hidden column or an alias. Pinot's {@code *} would pass over one that began with a $. */
    String newName() {
        return "conform$" + _names++;
    }

    /** A path that has no column. */
    void addPath(String table, String path) {
        _paths.computeIfAbsent(table, unused -> new LinkedHashSet<>()).add(path);
    }

    Map<String, Set<String>> paths() {
        return _paths;
    }

    Set<String> sortedStrings() {
        return _sortedStrings;
    }

    /** The query options that the answer needs, unless the query sets them itself. */
    Map<String, String> options() {
        return _options;
    }

    Map<Integer, DataType> resultTypes() {
        return _resultTypes;
    }

    Map<String, SqlNode> misfitQueries() {
        return _misfitQueries;
    }

    void atEnd(Runnable step) {
        _lastSteps.add(step);
    }

    void end() {
        _lastSteps.forEach(Runnable::run);
    }
}
