package io.pinotconform.cli;

import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.report.Report;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of a scheduled load: its job file, and what happens once its outcome is final. */
public final class AfterLoadOptions {
    private static final Duration NOTIFY_TIMEOUT = Duration.ofSeconds(30);

    // JobFile has turned it into arguments by now.
    @SuppressWarnings("unused")
    @Option(names = JobFile.OPTION, paramLabel = "FILE", description = "These settings as YAML. Flags override it.")
    private @Nullable Path _job;

    @Option(names = "--move-done", paramLabel = "DIR", description = "Where the inputs go once they are in the table.")
    private @Nullable Path _done;

    @Option(names = "--move-failed", paramLabel = "DIR", description = "Where the inputs go if the load fails.")
    private @Nullable Path _failed;

    @Option(
            names = "--notify",
            paramLabel = "URL",
            converter = WebAddress.class,
            description = "Where report.json is posted when the load ends.")
    private @Nullable URI _notify;

    /** Fails before the load if a move could not work. It writes nothing. */
    public void check() {
        folders().forEach(folder -> {
            Path existing = folder;
            while (!Files.exists(existing)) {
                existing = existing.resolve("..").normalize();
            }
            if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
                throw new Failure("Inputs cannot be moved to " + folder + ": " + existing + " is no writable folder.");
            }
        });
    }

    /** Whether an earlier load moved the file to where it is. A search of a folder leaves such a file out. */
    public boolean isMoved(Path file) {
        return folders().anyMatch(file.toAbsolutePath().normalize()::startsWith);
    }

    private Stream<Path> folders() {
        return Stream.concat(Stream.ofNullable(_done), Stream.ofNullable(_failed))
                .map(folder -> folder.toAbsolutePath().normalize());
    }

    /** The table is as the report says by now, so a step that fails here is a warning and not the load's failure. */
    public void finish(Report report, List<Path> inputs, Console console) {
        Path folder = report.succeeded() ? _done : _failed;
        if (folder != null) {
            for (Path input : inputs) {
                try {
                    move(input, Files.createDirectories(folder));
                } catch (IOException e) {
                    console.note("warning: " + input + " could not be moved to " + folder + ": " + Failure.reason(e));
                }
            }
        }
        if (_notify != null) {
            post(report, _notify, console);
        }
    }

    /** A name that is taken gets a number in front, which keeps the suffix that tells the format. */
    private static void move(Path input, Path folder) throws IOException {
        for (int copy = 1; ; copy++) {
            try {
                Files.move(input, folder.resolve((copy == 1 ? "" : copy + "-") + input.getFileName()));
                return;
            } catch (FileAlreadyExistsException e) {
                // The next number may be free.
            }
        }
    }

    private static void post(Report report, URI address, Console console) {
        HttpRequest request = HttpRequest.newBuilder(address)
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(NOTIFY_TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(report.toJson().toString()))
                .build();
        // The rest of a webhook's address is often its secret.
        String failed = "warning: the report could not be posted to " + address.getHost() + ": ";
        try {
            int status = HttpClient.newHttpClient()
                    .send(request, HttpResponse.BodyHandlers.discarding())
                    .statusCode();
            if (status / 100 != 2) {
                console.note(failed + "it answered " + status + ".");
            }
        } catch (IOException e) {
            console.note(failed + e.getClass().getSimpleName() + ".");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            console.note(failed + "interrupted.");
        }
    }

    static final class WebAddress implements ITypeConverter<URI> {
        @Override
        public URI convert(String text) {
            try {
                return HttpRequest.newBuilder(URI.create(text)).build().uri();
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException("write an address that begins with http:// or https://");
            }
        }
    }
}
