package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNotNull;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.output.Console;
import io.pinotconform.config.internal.BlockOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;
import picocli.CommandLine;

/** The manual's links, configs and flags. {@link ManualIT} runs its commands. */
public class ManualTest extends CommandTestBase {
    private static final Path README = Path.of("../README.md");

    @DataProvider
    Object[] pages() throws IOException {
        return Manual.pages();
    }

    private static List<MatchResult> find(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().toList();
    }

    @Test(dataProvider = "pages")
    public void everyLinkLeadsSomewhereAndTheReadmeLeadsHere(Path page) throws IOException {
        for (MatchResult link : find("\\]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)", Files.readString(page))) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertTrue(Files.exists(target), link.group());
            assertTrue(link.group(2) == null || anchorsOf(target).contains(link.group(2)), link.group());
        }
        assertTrue(page.equals(README) || Files.readString(README).contains("(docs/" + page.getFileName()));
    }

    private static List<String> anchorsOf(Path page) throws IOException {
        return find("(?m)^#+ (.*)", Files.readString(page)).stream()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Test(dataProvider = "pages")
    public void everyFlagInACommandExists(Path page) throws IOException {
        CommandLine commands = Main.commands(new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter())));
        String scripts = String.join("", Manual.blocks(page, "sh")).replace("\\\n", "");
        for (MatchResult call : find("(?m)(?:^|\\./)pinot-conform ([a-z-]+)([^|)\\n]*)", scripts)) {
            CommandLine command = commands.getSubcommands().get(call.group(1));
            assertNotNull(command, call.group());
            for (MatchResult flag : find(" (--[a-z-]+)", call.group(2))) {
                assertNotNull(command.getCommandSpec().findOption(flag.group(1)), call.group());
            }
        }
    }

    @Test(dataProvider = "pages")
    public void everyConfigIsAccepted(Path page) throws IOException {
        for (String block : Manual.blocks(page, "json")) {
            JsonNode json = JSON.readTree(block.startsWith("\"") ? "{" + block + "}" : block);
            if (json.has("ingestionConfig")) {
                run("check", "--schema", SCHEMA, "--table", edited(TABLE, table -> table.setAll((ObjectNode) json)))
                        .succeeds();
            } else if (json.has("dateFormats")) {
                assertEquals(
                        BlockOptions.parse(json).policies().dateFormats().size(),
                        json.get("dateFormats").size());
            }
        }
    }

    @Test
    public void theRecordOfTheReadmeBecomesTheRowBesideIt() throws IOException {
        load(file("record.json", Manual.blocks(README, "json").get(0))).succeeds();
        JsonNode row = JSON.readTree(run("query", _out, "SELECT * FROM logs", "--format", "json")
                .succeeds()
                .out());
        for (String column : List.of("indexableExtras", "unindexableExtras")) {
            String shown = StringUtils.substringBetween(Files.readString(README), "| `" + column + "` | `", "`");
            assertEquals(row.get(column).asText(), shown);
        }
    }

    @Test
    public void theJobOfTheLoadingPagePassesADryRun() throws IOException {
        Files.copy(SCHEMA, _scratch.resolve("schema.json"));
        Files.copy(TABLE, _scratch.resolve("table.json"));
        Files.copy(LOG, Files.createDirectory(_scratch.resolve("inbox")).resolve("app.jsonl"));
        // A dry run posts nothing. All the same, the address is made a local one.
        String job =
                Manual.blocks(Path.of("../docs/loading.md"), "yaml").get(0).replace("hooks.example.com", "127.0.0.1:1");
        run("load", "--job", file("job.yaml", job), "--dry-run").succeeds("1,000 records");
    }
}
