package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A damaged folder or a dying load costs no stored row, and gives no wrong answer. */
public class LoadSafetyTest extends CommandTestBase {
    private static final String A = "{\"level\":\"alpha\"}";
    private static final String B = "{\"level\":\"beta\"}";

    @DataProvider
    public Object[] manifests() {
        return new Object[] {
            "absent", "", "{\"formatVersion\":1,\"inp", "{\"formatVersion\":1}", "{\"formatVersion\":1,\"inputs\":[{}]}"
        };
    }

    @Test(dataProvider = "manifests")
    public void aLostManifestCostsNoSegment(String content) throws IOException {
        load(file("a", A)).succeeds();
        Path manifest = _out.resolve("manifest.json");
        Path copy = Files.move(manifest, _scratch.resolve("copy"));
        if (!content.equals("absent")) {
            Files.writeString(manifest, content);
        }
        load(file("b", B)).exits(1, "manifest.json");
        run("load", file("b", B), "--out", _out, "--mode", "replace-all").exits(1, "manifest.json");
        run("suggest", file("b", B), "--name", "logs", "--out", _out).exits(1, "holds a loaded table");
        run("restore", _out).exits(1, "manifest.json");
        Files.write(manifest, Files.readAllBytes(copy));
        assertEquals(restored(), List.of(A));
    }

    @Test
    public void aMisspeltSegmentIsNotTakenForALeftover() throws IOException {
        load(file("a", A)).succeeds();
        Path manifest = _out.resolve("manifest.json");
        Files.writeString(manifest, Files.readString(manifest).replace("_000000_", "_000009_"));
        load(file("b", B)).succeeds();
        Files.writeString(manifest, Files.readString(manifest).replace("_000009_", "_000000_"));
        assertEquals(restored(), List.of(A, B));
    }

    @Test
    public void aFlippedBitIsFound() throws IOException {
        load(file("a", A)).succeeds();
        flip("columns.psf", "alpha");
        assertEquals(run("restore", _out).exits(1, "damaged", "CRC").out(), "");
        run("query", _out, "SELECT level FROM logs").exits(1, "damaged", "CRC");
    }

    @Test
    public void aReleasedSegmentIsCheckedToo() throws IOException {
        FileUtils.copyDirectory(
                Path.of("src/test/resources/released/0.1.0/table").toFile(), _out.toFile());
        flip("columns.psf", "many");
        run("restore", _out).exits(1, "damaged", "CRC");
    }

    @Test
    public void aTextIndexThatRewritesItsSettingsIsNoDamage() throws IOException {
        Path table = edited(TABLE, json -> {
            for (JsonNode field : json.path("fieldConfigList")) {
                if (field.path("indexes").has("text")) {
                    field.withObject("/indexes/text").put("docIdTranslatorMode", "TryOptimize");
                }
            }
        });
        assertTrue(Files.readString(table).contains("TryOptimize"));
        loadWith(SCHEMA, table, file("a", A)).succeeds();
        assertEquals(restored(), List.of(A));
    }

    @Test
    public void aJavaErrorIsReported() throws IOException {
        load(file("a", A)).succeeds();
        InputStream original = System.in;
        System.setIn(new InputStream() {
            @Override
            public int read() {
                assertFalse(Files.exists(_out.resolve("report.json")), "A kill would leave the earlier report.");
                throw new InternalError("a fault occurred in an unsafe memory access operation");
            }
        });
        try {
            load(file("b", B), Path.of("-")).exits(1, "disk is not full");
        } finally {
            System.setIn(original);
        }
        JsonNode report = JSON.readTree(_out.resolve("report.json").toFile());
        assertEquals(report.path("status").asText(), "failed");
        assertTrue(report.path("error").asText().contains("disk is not full"));
        assertFalse(Files.exists(_out.resolve(".load-staging")));
        assertEquals(restored(), List.of(A));
    }

    private void flip(String name, String text) throws IOException {
        try (Stream<Path> files = Files.walk(_out)) {
            Path file = files.filter(path -> path.endsWith(name)).findFirst().orElseThrow();
            byte[] bytes = Files.readAllBytes(file);
            bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf(text)] ^= 1;
            Files.write(file, bytes);
        }
    }
}
