package io.pinotconform.cli.input;

/** Says in our own words why a file cannot be read on. The file's name is put in front later. */
final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadInput(String message) {
        super(": " + message);
    }

    BadInput(long line, String message) {
        super(", line " + line + ": " + message);
    }
}
