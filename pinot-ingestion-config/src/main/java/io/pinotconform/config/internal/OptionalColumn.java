package io.pinotconform.config.internal;

import java.util.List;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** An option that names a column. Under its default name the column is used if it exists; a chosen name must exist. */
final class OptionalColumn {
    private final String _option;
    private final String _name;
    private final boolean _chosen;

    OptionalColumn(OptionReader options, String option, String byDefault) {
        _option = option;
        _name = options.text(option, byDefault);
        _chosen = options.isSet(option);
    }

    String name() {
        return _name;
    }

    @Nullable
    FieldSpec findIn(Schema schema, List<String> problems) {
        return _chosen ? findChosen(_option, _name, schema, problems) : schema.getFieldSpecFor(_name);
    }

    static @Nullable FieldSpec findChosen(String option, String name, Schema schema, List<String> problems) {
        FieldSpec column = schema.getFieldSpecFor(name);
        if (column == null) {
            problems.add(option + " names the column '" + name + "', which the schema lacks. Add the column, or"
                    + " remove the option.");
        }
        return column;
    }
}
