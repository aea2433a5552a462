package io.pinotconform.cli.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text that is split into statements at each semicolon outside quotes and comments. */
public final class Script {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>(?:--|//)[^\\r\\n]*+|/\\*.*?\\*/)|'[^']*+'?|\"[^\"]*+\"?|`[^`]*+`?|/\\*.*|\\w++|\\S",
            Pattern.DOTALL);

    private static final Pattern DESCRIBE =
            Pattern.compile("(?i)DESC(?:RIBE)?(?:\\s+TABLE\\b)?(?:\\s+\"?([\\w.-]+)\"?)?\\s*");

    private final List<String> _statements = new ArrayList<>();

    /** SET statements that wait for their query. */
    private String _settings = "";

    private boolean _isComplete = true;

    /** The end of each text ends a statement too. A SET belongs to the query after it, or else to the last one. */
    public Script(List<String> texts) {
        texts.forEach(this::split);
        if (!_settings.isEmpty()) {
            _isComplete = false;
            _statements.add(_settings + (_statements.isEmpty() ? "" : _statements.remove(_statements.size() - 1)));
        }
    }

    private void split(String text) {
        int start = -1;
        int end = 0;
        boolean isSet = false;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group().equals(";")) {
                if (start >= 0) {
                    add(text.substring(start, end), isSet);
                }
                start = -1;
            } else if (token.group("comment") == null) {
                if (start < 0) {
                    start = token.start();
                    isSet = token.group().equalsIgnoreCase("SET");
                }
                end = token.end();
            }
        }
        _isComplete = start < 0;
        if (start >= 0) {
            add(text.substring(start, end), isSet);
        }
    }

    private void add(String statement, boolean isSet) {
        if (isSet) {
            _settings += statement + "; ";
        } else {
            _statements.add(DESCRIBE.matcher(statement).matches() ? statement : _settings + statement);
            _settings = "";
        }
    }

    public List<String> statements() {
        return List.copyOf(_statements);
    }

    /** Whether the last query has its semicolon, and no SET waits. */
    public boolean isComplete() {
        return _isComplete;
    }

    /** Whether the SQL has this word outside its quotes and comments. */
    public static boolean hasWord(String sql, String word) {
        return TOKEN.matcher(sql).results().anyMatch(token -> token.group().equalsIgnoreCase(word));
    }

    /** Runs one statement, which is a query or a DESCRIBE. */
    public static QueryResult run(String statement, Queries target) {
        Matcher describe = DESCRIBE.matcher(statement);
        return describe.matches() ? target.describe(describe.group(1)).asResult() : target.query(statement);
    }

    public static boolean isDescribe(String statement) {
        return DESCRIBE.matcher(statement).matches();
    }
}
