package io.pinotconform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.cli.command.CheckCommand;
import io.pinotconform.cli.command.DriftCommand;
import io.pinotconform.cli.command.LoadCommand;
import io.pinotconform.cli.command.MigrateCommand;
import io.pinotconform.cli.command.PreviewCommand;
import io.pinotconform.cli.command.PromoteCommand;
import io.pinotconform.cli.command.QueryCommand;
import io.pinotconform.cli.command.QuickstartCommand;
import io.pinotconform.cli.command.RestoreCommand;
import io.pinotconform.cli.command.RestoreSqlCommand;
import io.pinotconform.cli.command.RewriteCommand;
import io.pinotconform.cli.command.SuggestCommand;
import io.pinotconform.cli.command.option.JobFile;
import io.pinotconform.cli.command.option.WrongCall;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.cli.output.ResultFormat;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The entry point: sets up the process, picks the command, and turns its outcome into an exit code. */
@Command(
        name = "pinot-conform",
        description = "Fits JSON records of any shape to an Apache Pinot table, and gives them back whole.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:success", "1:a data or run failure", "2:wrong usage"})
public final class Main {
    private static final boolean DEBUG = Boolean.getBoolean("conform.debug");

    private Main() {}

    public static void main(String[] args) {
        if (!DEBUG) {
            System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
            System.setProperty("slf4j.internal.verbosity", "ERROR");
            // Lucene logs here.
            LogManager.getLogManager().reset();
        }
        // Pinot prints and parses timestamps in the default zone, and lower-cases names in the default locale.
        TimeZone.setDefault(TimeZone.getTimeZone(System.getProperty("conform.timezone", "UTC")));
        Locale.setDefault(Locale.ROOT);
        // Only results reach standard output, whatever a library prints.
        System.setOut(System.err);
        Console console = new Console(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
                new PrintWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), UTF_8), true));
        System.exit(run(console, args));
    }

    static int run(Console console, String... args) {
        int code;
        try {
            boolean hasJob = Stream.of(args).anyMatch(arg -> arg.startsWith(JobFile.OPTION));
            code = commands(console).execute(hasJob ? JobFile.expand(commands(console), args) : args);
        } catch (ParameterException e) {
            console.note("error: " + e.getMessage());
            code = ExitCode.USAGE;
        } catch (Failure e) {
            code = report(e, console);
        } catch (OutOfMemoryError e) {
            console.note("error: out of memory. Give Java more, as in JAVA_OPTS=-Xmx8g.");
            code = ExitCode.SOFTWARE;
        } catch (Error e) {
            code = report(e, console);
        }
        try {
            console.out().flush();
            return code;
        } catch (IOException e) {
            return code == ExitCode.OK ? report(e, console) : code;
        }
    }

    static CommandLine commands(Console console) {
        return new CommandLine(new Main())
                .addSubcommand(new QuickstartCommand(console))
                .addSubcommand(new SuggestCommand(console))
                .addSubcommand(new CheckCommand(console))
                .addSubcommand(new PreviewCommand(console))
                .addSubcommand(new LoadCommand(console))
                .addSubcommand(new QueryCommand(console))
                .addSubcommand(new RestoreCommand(console))
                .addSubcommand(new RestoreSqlCommand(console))
                .addSubcommand(new DriftCommand(console))
                .addSubcommand(new PromoteCommand(console))
                .addSubcommand(new RewriteCommand(console))
                .addSubcommand(new MigrateCommand(console))
                .setOut(new PrintWriter(console.out()))
                .setErr(console.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(ResultFormat.class, name -> format(ResultFormat.values(), name))
                .registerConverter(RecordFormat.class, name -> format(RecordFormat.values(), name))
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((thrown, command, parsed) -> thrown instanceof WrongCall
                        ? command.getParameterExceptionHandler()
                                .handleParseException(
                                        new ParameterException(command, thrown.getMessage()),
                                        parsed.originalArgs().toArray(String[]::new))
                        : report(thrown, console));
    }

    private static <T extends Enum<T>> T format(T[] formats, String name) {
        List<String> names = Stream.of(formats)
                .map(format -> format.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        String wanted = name.toLowerCase(Locale.ROOT);
        int index = names.indexOf(wanted.equals("jsonl") ? "json" : wanted);
        if (index < 0) {
            throw new TypeConversionException("expected one of " + names + " but was '" + name + "'");
        }
        return formats[index];
    }

    private static int report(Throwable thrown, Console console) {
        if (thrown instanceof IOException && "Broken pipe".equals(thrown.getMessage())) {
            // The reader has all that it wants, as with "restore DIR | head".
            return ExitCode.OK;
        }
        console.note("error: " + (thrown instanceof Failure ? thrown.getMessage() : Failure.reason(thrown)));
        if (DEBUG) {
            thrown.printStackTrace(console.err());
        } else if (!(thrown instanceof Failure || thrown instanceof IOException)) {
            console.note("Run it again with JAVA_OPTS=-Dconform.debug=true for the details.");
        }
        return ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"pinot-conform " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
