package io.pinotconform.cli;

/** Options that cannot be used as given. {@link Main} prints the message and the command's usage, and exits with 2. */
final class WrongCall extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongCall(String message) {
        super(message);
    }
}
