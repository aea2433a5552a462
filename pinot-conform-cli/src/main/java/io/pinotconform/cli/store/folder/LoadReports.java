package io.pinotconform.cli.store.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.load.Load;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.OutputFile;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.inspect.Redactor;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** Takes dropped, hashed and redacted values out of the files that loads write beside a folder's table. */
final class LoadReports {
    private static final String PROFILE = "profile.html";
    private static final String REPORT = "report.json";
    private static final String REPORT_PAGE = "report.html";
    /** The one reject whose message is Pinot's, and so may quote a value. */
    private static final String TRANSFORM_FAILED = RejectReason.TRANSFORM_FAILED.name();
    /** What a killed {@link OutputFile} leaves. */
    private static final String PARTIAL_FILES =
            ".{" + String.join(",", Load.REJECTS, REPORT, REPORT_PAGE, PROFILE) + "}.[0-9]*";

    private final Path _folder;
    private final Path _rejects;
    private final boolean _hasSecrets;
    private final Redactor _redactor;
    private final Console _console;

    LoadReports(Path folder, TableDefinition definition, Console console) {
        _folder = folder;
        _rejects = folder.resolve(Load.REJECTS);
        _hasSecrets = definition.plan().roles().config().hasSecrets();
        _redactor = new Redactor(definition.plan().roles().config());
        _console = console;
    }

    /** Says what {@link #scrub} would do. */
    void survey() throws IOException {
        if (!_hasSecrets) {
            return;
        }
        for (Path file : filesThatQuoteValues()) {
            _console.note("Would delete " + file + ", which may show dropped values.");
        }
        long rejects = copyRejects(Writer.nullWriter());
        if (rejects > 0) {
            _console.note("Would scrub " + Console.count(rejects, "reject") + " in " + _rejects + ".");
        }
    }

    void scrub() throws IOException {
        if (!_hasSecrets) {
            return;
        }
        for (Path file : filesThatQuoteValues()) {
            Files.delete(file);
            _console.note("Deleted " + file + ", which may have shown dropped values.");
        }
        long rejects = copyRejects(Writer.nullWriter());
        if (rejects > 0) {
            OutputFile.write(_rejects, this::copyRejects);
            _console.note("Scrubbed " + Console.count(rejects, "reject") + " in " + _rejects + ".");
        }
    }

    /**
     * A report quotes values in Pinot's own messages, and its page shows misfits too. The page goes first, as the JSON
     * tells whether it must.
     */
    private List<Path> filesThatQuoteValues() throws IOException {
        List<Path> files = new ArrayList<>(List.of(_folder.resolve(PROFILE)));
        Path report = _folder.resolve(REPORT);
        JsonNode json = Files.isRegularFile(report) ? JsonFiles.read(report) : null;
        if (json == null || quotesPinot(json)) {
            files.addAll(List.of(_folder.resolve(REPORT_PAGE), report));
        } else if (!json.path("misfits").isEmpty()) {
            files.add(_folder.resolve(REPORT_PAGE));
        }
        try (DirectoryStream<Path> partial = Files.newDirectoryStream(_folder, PARTIAL_FILES)) {
            partial.forEach(files::add);
        }
        return files.stream().filter(Files::isRegularFile).toList();
    }

    private static boolean quotesPinot(JsonNode report) {
        return report.hasNonNull("error")
                || report.findValuesAsText("reason").stream().anyMatch(reason -> reason.startsWith(TRANSFORM_FAILED));
    }

    /** Returns how many of them it changed. */
    private long copyRejects(Writer out) throws IOException {
        if (!Files.isRegularFile(_rejects)) {
            return 0;
        }
        long changed = 0;
        long number = 0;
        try (BufferedReader lines = Files.newBufferedReader(_rejects)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                ObjectNode reject = parse(line, ++number);
                ObjectNode scrubbed = scrubbed(reject);
                changed += scrubbed.equals(reject) ? 0 : 1;
                out.write(scrubbed + "\n");
            }
        }
        return changed;
    }

    private ObjectNode scrubbed(ObjectNode reject) {
        String kind = StringUtils.substringBefore(reject.path("reason").asText(), ":");
        String raw = reject.path("raw").asText();
        // A broken row of a table has no keys by which to tell its paths.
        boolean hasKeys = kind.equals(RejectReason.TOO_LARGE.name())
                ? raw.startsWith("{")
                : EnumUtils.isValidEnum(RejectReason.class, kind);
        ObjectNode scrubbed = reject.deepCopy().put("raw", hasKeys ? _redactor.redact(raw.getBytes(UTF_8)) : "");
        return kind.equals(TRANSFORM_FAILED) ? scrubbed.put("reason", kind + ": Pinot's transforms failed.") : scrubbed;
    }

    private ObjectNode parse(String line, long number) {
        String problem = _rejects + ", line " + number + ": this is no reject that load wrote, so dropped values cannot"
                + " be taken out of it. Move the file away, and run this again.";
        try {
            if (Jackson.TREES.readTree(line) instanceof ObjectNode reject) {
                return reject;
            }
        } catch (JsonProcessingException e) {
            // Jackson's message would quote the line.
            throw new Failure(problem);
        }
        throw new Failure(problem);
    }
}
