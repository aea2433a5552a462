package io.pinotconform.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Reads statements from a terminal, with history and completion of names. */
public final class Prompt {
    private static final Pattern EXIT = Pattern.compile("(?i)\\s*(exit|quit|\\\\q)[\\s;]*");
    private static final int MAX_CANDIDATES = 1_000;

    /** What is done with each statement. */
    public interface Action {
        void run(String statement) throws IOException;
    }

    private Prompt() {}

    public static boolean isInputATerminal() throws IOException {
        // System.console() also asks about standard output, and from Java 22 on it may exist without a terminal.
        return TerminalProvider.load("exec").isSystemStream(SystemStream.Input);
    }

    /** Returns at the end of the input. A statement that fails is reported, and the next one is read. */
    public static void run(Queries target, Console console, Action action) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
                .encoding(UTF_8)
                .build()) {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(Prompt::parse)
                    .completer((unused, line, candidates) ->
                            complete(line.word(), target).forEach(name -> candidates.add(new Candidate(name))))
                    .variable(LineReader.HISTORY_FILE, history())
                    .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  -> ")
                    .option(LineReader.Option.CASE_INSENSITIVE, true)
                    // Otherwise "!=" recalls a line, and backslashes are lost.
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .build();
            Thread main = Thread.currentThread();
            terminal.handle(Terminal.Signal.INT, signal -> main.interrupt());
            console.note("End a statement with a semicolon. DESCRIBE; lists the names, Tab completes them, and exit"
                    + " leaves.");
            for (String text = read(reader); !EXIT.matcher(text).matches(); text = read(reader)) {
                try {
                    for (String statement : new Script(List.of(text)).statements()) {
                        action.run(statement);
                    }
                } catch (RuntimeException e) {
                    console.note(
                            Thread.interrupted()
                                    ? "Stopped."
                                    : "error: " + (e instanceof Failure ? e.getMessage() : Failure.reason(e)));
                }
            }
        }
    }

    private static String history() {
        return System.getProperty("conform.history", System.getProperty("user.home") + "/.pinot-conform-history");
    }

    private static String read(LineReader reader) {
        try {
            // A Ctrl-C that came too late for its statement must not stop the next one.
            Thread.interrupted();
            return reader.readLine("sql> ");
        } catch (UserInterruptException e) {
            return "";
        } catch (EndOfFileException e) {
            return "exit";
        }
    }

    static ParsedLine parse(String line, int cursor, Parser.ParseContext context) {
        if (context == Parser.ParseContext.ACCEPT_LINE
                && !EXIT.matcher(line).matches()
                && !new Script(List.of(line)).isComplete()) {
            throw new EOFError(-1, cursor, "The statement has no semicolon yet");
        }
        String before = line.substring(0, cursor);
        int start = StringUtils.countMatches(before, '"') % 2 == 1
                ? before.lastIndexOf('"')
                : CharMatcher.whitespace()
                                .or(CharMatcher.anyOf("(),;=<>!+-*/'\""))
                                .lastIndexIn(before)
                        + 1;
        return new Word(line, cursor, before.substring(start));
    }

    /** The names that start with the word, as they are written in SQL. */
    static List<String> complete(String word, Queries target) {
        boolean isQuoted = word.startsWith("\"");
        try {
            return target.names().stream()
                    .filter(name -> Strings.CI.startsWith(name, isQuoted ? word.substring(1) : word))
                    // A key is data, and must not send commands to the terminal.
                    .filter(name -> Console.printable(name).equals(name))
                    .limit(MAX_CANDIDATES)
                    .map(name -> isQuoted ? Names.quoted(name) : Names.shortest(name))
                    .toList();
        } catch (Failure e) {
            // The next statement reports a cluster that does not answer.
            return List.of();
        }
    }

    /** The name before the cursor. JLine's own parser would quote and escape it as a shell does. */
    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
