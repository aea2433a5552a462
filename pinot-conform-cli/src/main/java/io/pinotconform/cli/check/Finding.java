package io.pinotconform.cli.check;

/** A problem, which bars the table or the change, or else a warning. The message has the cause and the fix. */
public record Finding(boolean isProblem, String message) {
    public static Finding problem(String message) {
        return new Finding(true, message);
    }

    static Finding warning(String message) {
        return new Finding(false, message);
    }

    @Override
    public String toString() {
        return (isProblem ? "problem: " : "warning: ") + message;
    }
}
