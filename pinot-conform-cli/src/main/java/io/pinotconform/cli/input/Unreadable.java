package io.pinotconform.cli.input;

import java.io.IOException;

/** Says in our own words why a file's bytes cannot be had. It passes through the libraries that read them. */
final class Unreadable extends IOException {
    private static final long serialVersionUID = 1L;

    Unreadable(String message) {
        super(message);
    }

    static Unreadable cut(String kind) {
        return new Unreadable("The file is cut short: its " + kind + " data ends too early. Load it once it is whole.");
    }

    static Unreadable damaged(String kind) {
        return new Unreadable("Its " + kind + " data is damaged. Get a new copy of the file.");
    }
}
