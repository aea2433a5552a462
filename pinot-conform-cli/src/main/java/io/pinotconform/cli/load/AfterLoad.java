package io.pinotconform.cli.load;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Partitions;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.report.Report;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.net.URIAuthority;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** What follows a load: its inputs move to the folder for its outcome, and its report is posted. Each is optional. */
public record AfterLoad(
        @Nullable Path done,
        @Nullable Path failed,
        @Nullable URI webhook) {
    private static final Timeout TIMEOUT = Timeout.ofSeconds(30);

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
        return Stream.concat(Stream.ofNullable(done), Stream.ofNullable(failed))
                .map(folder -> folder.toAbsolutePath().normalize());
    }

    /** The load's outcome is final by now, so a step that fails here gives only a warning. */
    public void finish(Report report, List<Path> inputs, Console console) {
        Path folder = report.succeeded() ? done : failed;
        if (folder != null) {
            for (Path input : inputs) {
                try {
                    // A file's Hive folders hold fields of its records, so they move with it.
                    move(input, Files.createDirectories(folder.resolve(String.join("/", Partitions.foldersOf(input)))));
                } catch (IOException e) {
                    console.note("warning: " + input + " could not be moved to " + folder + ": " + Failure.reason(e));
                }
            }
        }
        if (webhook != null) {
            post(report, webhook, console);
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
        HttpPost request = new HttpPost(address);
        // The client refuses an address with a user name.
        request.setAuthority(new URIAuthority(address.getHost(), address.getPort()));
        request.setEntity(new ByteArrayEntity(
                report.toJson().toString().getBytes(StandardCharsets.UTF_8), ContentType.create("application/json")));
        // The client's own timeout is for each read, so an answer that trickles in would never reach it.
        CompletableFuture.delayedExecutor(TIMEOUT.getDuration(), TIMEOUT.getTimeUnit())
                .execute(request::cancel);
        // The rest of a webhook's address is often its secret.
        String warning = "warning: the report could not be posted to " + address.getHost() + ": ";
        try (CloseableHttpClient client =
                Http.client(TIMEOUT, TIMEOUT).useSystemProperties().build()) {
            int status = client.execute(request, response -> response.getCode());
            if (status / 100 != 2) {
                console.note(warning + "it answered " + status + ".");
            }
        } catch (IOException e) {
            console.note(warning + e.getClass().getSimpleName() + ".");
        }
    }
}
