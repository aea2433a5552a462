package io.pinotconform.cli.load;

import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.output.Console;
import java.util.List;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on the terminal, for the bytes that are read, and notes that do not run into it. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 79;
    private static final String CLEAR = "\r" + " ".repeat(WIDTH) + "\r";

    private final Console _console;
    private final @Nullable ProgressBar _bar;
    private long _done;

    Progress(Console console, List<Input> inputs) {
        _console = console;
        _bar = isTerminal() ? bar(inputs) : null;
    }

    private ProgressBar bar(List<Input> inputs) {
        boolean known = inputs.stream().allMatch(input -> input.size() >= 0);
        return new ProgressBarBuilder()
                .setTaskName("Loading")
                .setInitialMax(known ? inputs.stream().mapToLong(Input::size).sum() : -1)
                .setUnit(" MB", 1 << 20)
                .setStyle(ProgressBarStyle.ASCII)
                .setConsumer(new DelegatingProgressBarConsumer(line -> print("\r" + line), WIDTH))
                .continuousUpdate()
                .build();
    }

    /** From Java 22 there can be a console without a terminal, and only a method that Java 17 lacks tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal() {
        try {
            return System.console() != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) java.io.Console.class
                                    .getMethod("isTerminal")
                                    .invoke(System.console()));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }

    /** So many bytes into the current input. */
    void at(long bytes) {
        if (_bar != null) {
            _bar.stepTo(_done + bytes);
        }
    }

    void finished(Input input) {
        _done += Math.max(input.size(), 0);
        at(0);
    }

    void building() {
        if (_bar != null) {
            _bar.setExtraMessage("building");
        }
    }

    synchronized void note(String text) {
        if (_bar != null) {
            print(CLEAR);
        }
        _console.note(text);
    }

    private synchronized void print(String text) {
        _console.err().print(text);
        _console.err().flush();
    }

    @Override
    public void close() {
        if (_bar != null) {
            _bar.close();
            print(CLEAR);
        }
    }
}
