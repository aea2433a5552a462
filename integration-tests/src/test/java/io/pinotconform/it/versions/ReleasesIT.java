package io.pinotconform.it.versions;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.commons.Remapper;
import org.testng.SkipException;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * The drop-in jars in a child JVM, on each release of Pinot. {@code -Dconform.jdk25} names the home of a JDK 25.
 * {@code -Dconform.pinot16} names a file that holds the class path of pinot-segment-local 1.6.
 */
public class ReleasesIT {
    private static final Path CLASS_PATHS = Path.of(System.getProperty("conform.classPaths", "target/pinot"));

    /** {@code EnricherWiring} calls it only from Pinot 1.5. */
    private static final String GUARDED =
            "org/apache/pinot/spi/config/table/ingestion/EnrichmentConfig.isPreComplexTypeTransform()Z";

    @DataProvider
    Object[] releases() {
        return new Object[] {"1.3.0", "1.4.0", "1.5.1"};
    }

    @Test(dataProvider = "releases")
    public void worksOnThisJdk(String release) throws Exception {
        check(release, run(release, classPath(release), Path.of(System.getProperty("java.home"))));
    }

    @Test(dataProvider = "releases")
    public void worksOnJdk25(String release) throws Exception {
        check(release, run(release, classPath(release), jdk25()));
    }

    @Test
    public void worksOnPinot16() throws Exception {
        String classPath = System.getProperty("conform.pinot16");
        if (classPath == null) {
            throw new SkipException("Name a file with the class path of Pinot 1.6 with -Dconform.pinot16");
        }
        Properties seen = run("1.6", Path.of(classPath), jdk25());
        check("1.6", seen);

        for (String step : List.of("convertedByDecoder", "convertedByEnricher", "convertedAndRebuilt")) {
            JsonNode row = assertRestores(seen, step, Probe.NUMBER_AS_TEXT).get(0);
            assertEquals(row.get("up").asText(), "7", step);
        }
        for (String step : List.of("tooSoonForDecoder", "tooSoonForEnricher")) {
            assertHas(seen, step, "would convert 'n' before the record is conformed");
        }
    }

    private static Path classPath(String release) {
        return CLASS_PATHS.resolve(release + ".classpath");
    }

    private static Path jdk25() {
        String named = System.getProperty("conform.jdk25");
        File[] found = named == null
                ? new File("/usr/lib/jvm").listFiles((folder, name) -> name.matches(".*-25\\b.*"))
                : new File[] {new File(named)};
        if (found == null || found.length == 0) {
            throw new SkipException("No JDK 25 under /usr/lib/jvm; name one with -Dconform.jdk25");
        }
        return found[0].toPath();
    }

    private static void check(String release, Properties seen) throws Exception {
        assertHas(seen, "pinot", "pinot-segment-local-" + release);
        assertHas(seen, "jackson", "org.apache.pinot.shaded.");
        assertHas(seen, "resolved", "org/apache/pinot/spi/data/readers/GenericRow.putValue");
        assertEquals(seen.getProperty("missing"), release.startsWith("1.3") ? GUARDED : "");
        assertHas(seen, "jsonIndex", release.startsWith("1.5") ? "io.pinotconform.index." : "org.apache.pinot.");
        assertEquals(seen.getProperty("sql"), Json.text("{'a':{'b':true},'m':{'x':2}}"));
        assertEquals(seen.getProperty("pathIndex"), String.valueOf(release.startsWith("1.5")));
        assertHas(seen, "paths", "operator:conformdouble");
        assertHas(seen, "paths", "operator:conformtest");
        assertEquals(seen.getProperty("rewriter"), "true");

        JsonNode first = assertRestores(seen, "one", Probe.FIRST).get(0);
        assertEquals(first.get("up").asText(), "ANN");
        assertEquals(first.get("ctx").asText(), Json.text("{'d':100.0}"));
        assertTrue(first.get("indexableExtras").asText().contains("1.50"));
        assertRestores(seen, "several", Probe.FIRST, Probe.SECOND);
        assertRestores(seen, "empty");
        assertRestores(seen, "filtered");
        assertRestores(seen, "keys", Json.text("{'id':1,'k':2}"));
        assertHas(seen, "taskWithoutUris", "Add schemaURI and tableConfigURI");
        assertHas(seen, "blindFilter", "without seeing [name]");
        assertHas(seen, "reject", "{broken");
        assertTrue(Json.parse(seen.getProperty("reject")).get(0).get("record").isNull());
        for (String same : List.of("reader", "rebuilt", "rebuiltWithUris")) {
            assertEquals(seen.getProperty(same), seen.getProperty("several"), same);
        }
        assertEquals(seen.getProperty("decoderWithUris"), seen.getProperty("one"));

        if (!release.matches("1\\.[34]\\..*")) {
            assertRestores(seen, "enricher", Probe.PLAIN);
            assertEquals(seen.getProperty("start"), "true");
        } else {
            for (String refusal : List.of("start", "enricher")) {
                assertHas(seen, refusal, "this Pinot is older than 1.5");
                assertHas(seen, refusal, "decoder class to io.pinotconform.plugin.ConformingMessageDecoder");
            }
        }
    }

    private static void assertHas(Properties seen, String step, String text) {
        assertTrue(seen.getProperty(step).contains(text), step + ": " + seen.getProperty(step));
    }

    private static JsonNode assertRestores(Properties seen, String step, String... records) throws Exception {
        JsonNode rows = Json.parse(seen.getProperty(step));
        assertEquals(rows.size(), records.length, step);
        for (int i = 0; i < records.length; i++) {
            Records.assertRestored(Probe.table(), rows.get(i).get("record").textValue(), Json.parse(records[i]));
        }
        return rows;
    }

    private static Properties run(String release, Path classPath, Path javaHome) throws Exception {
        Path result = CLASS_PATHS.resolve(release + ".properties");
        Path log = CLASS_PATHS.resolve(release + ".log");
        String pinot = Files.readString(classPath).strip();
        List<String> command = new ArrayList<>(
                List.of(javaHome.resolve("bin/java").toString(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(List.of(System.getProperty("conform.jvmOptions").strip().split("\\s+")));
        command.addAll(List.of(
                // Pinot's plugin loader needs it.
                "--add-opens=java.base/java.net=ALL-UNNAMED",
                "-cp",
                locations(Distribution.class, ClassReader.class, Remapper.class),
                Distribution.class.getName(),
                System.getProperty("conform.jar"),
                System.getProperty("conform.indexJar"),
                pinot + File.pathSeparator + locations(Probe.class, TestTable.class),
                result.toString()));
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertTrue(child.waitFor(3, TimeUnit.MINUTES), "The child JVM hangs; see " + log);
            assertEquals(child.exitValue(), 0, Files.readString(log));
        } finally {
            child.destroyForcibly();
        }
        Properties seen = new Properties();
        try (Reader in = Files.newBufferedReader(result)) {
            seen.load(in);
        }
        return seen;
    }

    private static String locations(Class<?>... types) throws Exception {
        List<String> paths = new ArrayList<>();
        for (Class<?> type : types) {
            paths.add(Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        return String.join(File.pathSeparator, paths);
    }
}
