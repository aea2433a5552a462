package io.pinotconform.cli.suggest;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Gives each path a column name that Pinot takes and that no other column has, in any letter case. */
final class ColumnNames {
    /** A column of such a name would get a role of its own. */
    private static final List<String> RESERVED =
            List.of("indexableExtras", "unindexableExtras", "rejectedRecord", "misfitColumns");

    /** Segments keep some indexes in files that are named for their column. */
    private static final int MAX_CHARS = 100;

    private final String _table;
    private final Set<String> _paths;
    private final Set<String> _taken = new HashSet<>();

    /** A column that was named as another of the {@code paths} would hide that path from queries. */
    ColumnNames(String table, Collection<String> taken, Set<String> paths) {
        _paths = paths;
        _table = table.toLowerCase(Locale.ROOT);
        RESERVED.forEach(this::take);
        taken.forEach(this::take);
    }

    String of(String path) {
        String name = Normalizer.normalize(path, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9_.]+|(?<=^|\\.)\\.|\\.$", "_")
                // Pinot gives a meaning to a leading __, and to __KEYS and __VALUES.
                .replaceAll("__+", "_");
        name = name.substring(Math.max(0, name.length() - MAX_CHARS));
        if (name.matches("[_.]*")) {
            name = "field";
        } else if (!name.matches("[A-Za-z_].*")) {
            name = "_" + name;
        }
        if (name.toLowerCase(Locale.ROOT).startsWith(_table + ".")) {
            // SQL would read that as the table's name before a column's.
            name = name.replaceAll("[._]+", "_");
        }
        String free = name;
        for (int copy = 2; (!free.equals(path) && _paths.contains(free)) || !take(free); copy++) {
            free = name + "_" + copy;
        }
        return free;
    }

    private boolean take(String name) {
        return _taken.add(name.toLowerCase(Locale.ROOT));
    }
}
