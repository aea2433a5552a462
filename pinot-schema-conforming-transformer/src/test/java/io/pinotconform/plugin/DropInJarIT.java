package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.ConformPlan;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.pinot.spi.recordtransformer.enricher.RecordEnricherFactory;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** The packaged jar that goes into a Pinot server's {@code plugins} folder. */
public class DropInJarIT {
    private static final int JAVA_11 = 55;
    private static final String SERVICE = "META-INF/services/" + RecordEnricherFactory.class.getName();

    private final File _jar = new File(System.getProperty("conform.jar"));
    /** Each character of a content is one byte. */
    private final Map<String, String> _contents = new TreeMap<>();

    @BeforeClass
    void readJar() throws IOException {
        try (JarFile jar = new JarFile(_jar)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory()) {
                    _contents.put(
                            entry.getName(),
                            new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1));
                }
            }
        }
    }

    @Test
    public void staysSmall() {
        assertTrue(_jar.length() < 1_250_000, _jar.length() + " bytes");
    }

    @Test
    public void holdsOurModulesAndNothingElse() {
        assertEquals(
                names((name) ->
                        !name.matches("io/pinotconform/(compat|config|controller|engine|json|pathindex|plugin|query)/.*"
                                + "|org/apache/pinot/(conform/function|\\w+/api/resources/conform)/.*"
                                + "|META-INF/.*")),
                List.of());
        for (Class<?> type : List.of(BlockOptions.class, ConformPlan.class, ConformingMessageDecoder.class)) {
            assertTrue(_contents.containsKey(entryOf(type)), type.getName());
        }
    }

    @Test
    public void registersTheEnricher() {
        assertTrue(_contents.get(SERVICE).lines().anyMatch(SchemaConformingTransformerFactory.class.getName()::equals));
    }

    @Test
    public void runsOnJava11() {
        assertEquals(
                names(name -> name.endsWith(".class") && _contents.get(name).charAt(7) != JAVA_11), List.of());
    }

    @Test
    public void refersToJacksonAndGuavaWherePinotsDistributionHasThem() {
        String unmoved = "(?s).*(?<!org.apache.pinot.shaded.)com.(fasterxml.jackson|google.common).*";
        assertEquals(
                names(name -> name.endsWith(".class") && _contents.get(name).matches(unmoved)), List.of());
        assertTrue(_contents
                .get(entryOf(SchemaConformingTransformerFactory.class))
                .contains("org/apache/pinot/shaded/com/fasterxml/jackson/databind/JsonNode"));
    }

    private List<String> names(Predicate<String> filter) {
        return _contents.keySet().stream().filter(filter).toList();
    }

    private static String entryOf(Class<?> type) {
        return type.getName().replace('.', '/') + ".class";
    }
}
