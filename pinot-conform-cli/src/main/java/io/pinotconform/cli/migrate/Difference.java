package io.pinotconform.cli.migrate;

import java.util.Locale;

/** The kinds of difference between the built-in's row and ours. docs/migrating.md lists them for users. */
enum Difference {
    BOOLEAN("true and false are stored as booleans, not as strings"),
    NUMBER("a number keeps its digits"),
    NULL("a null is kept in the extras"),
    EMPTY_OBJECT("an empty object is kept in the extras"),
    MISFIT("a value that does not fit its column is kept in the extras"),
    ORIGINAL("the original of a converted value is kept too"),
    CONVERSION("a value is converted differently, and the original is kept"),
    SUBTREE("a JSON or MAP column takes the object at its path"),
    JSON_TEXT("a string in a JSON column stays a string"),
    KEY_ORDER("JSON in a STRING column keeps its key order"),
    SPELLINGS("a path is spelt in several ways"),
    DROPPED("a dropped path is dropped in more places"),
    DOTTED_SUFFIX("the suffix counts inside a dotted key"),
    PRESERVED("a preserved value that fills no column is kept in the extras"),
    RESERVED_KEY("a key with a reserved name is ordinary data"),
    DERIVED("a computed value is in its column only"),
    HARMFUL("a value that would harm Pinot is moved or corrected"),
    TEXT_ARRAY("text index documents have an array's JSON as it was written"),
    TEXT_ORDER("text index documents come in the record's order"),
    TEXT_LIMIT("the text column is full, and holds other documents"),
    BUILT_IN_FAILS("the built-in fails on the record, and the plugin stores it"),
    REJECTED("the plugin rejects the record, and the built-in stores it"),
    UNEXPLAINED("no known reason: look at this record before you switch");

    private final String _summary;

    Difference(String summary) {
        _summary = summary;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String summary() {
        return _summary;
    }
}
