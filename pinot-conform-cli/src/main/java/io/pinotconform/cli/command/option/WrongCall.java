package io.pinotconform.cli.command.option;

import io.pinotconform.cli.Main;

/** Options that cannot be used as given. {@link Main} prints the message and the command's usage, and exits with 2. */
public final class WrongCall extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public WrongCall(String message) {
        super(message);
    }
}
