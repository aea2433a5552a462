package io.pinotconform.cli.sql;

import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/** Writes the name of a column or a path in SQL. */
public final class Names {
    private Names() {}

    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** With quotes only if Pinot would not read the name without them. */
    static String shortest(String name) {
        try {
            boolean isPlain = name.matches("[\\w.]+")
                    && CalciteSqlParser.compileToExpression(name).equals(RequestUtils.getIdentifierExpression(name));
            return isPlain ? name : quoted(name);
        } catch (RuntimeException reserved) {
            return quoted(name);
        }
    }
}
