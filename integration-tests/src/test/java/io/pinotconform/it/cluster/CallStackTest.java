package io.pinotconform.it.cluster;

import static org.testng.Assert.assertEquals;

import com.google.common.collect.Sets;
import io.pinotconform.compat.CallStack;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.testng.SkipException;
import org.testng.annotations.Test;

/** The names that the enricher looks for among its callers are those of Pinot's real classes. */
public class CallStackTest {
    /** These are in modules that Maven's repository lacks. */
    private static final Set<CallStack> INSTALLED_ONLY =
            EnumSet.range(CallStack.REALTIME_TO_OFFLINE, CallStack.DRY_RUN);

    @Test
    public void theLibrariesHaveTheirs() throws IOException {
        Stream<Path> jars = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of);
        assertEquals(missing(EnumSet.complementOf(EnumSet.copyOf(INSTALLED_ONLY)), jars), Set.of());
    }

    @Test
    public void anInstallationHasThePluginsAndTools() throws IOException {
        String home = System.getProperty("pinot.home");
        if (home == null) {
            throw new SkipException("Set -Dpinot.home to an installed Pinot");
        }
        // The connectors are not part of an installation.
        Set<CallStack> wanted = Sets.difference(INSTALLED_ONLY, Set.of(CallStack.CONNECTOR, CallStack.FLINK_SINK));
        try (Stream<Path> files = Files.walk(Path.of(home))) {
            assertEquals(missing(wanted, files), Set.of());
        }
    }

    private static Set<CallStack> missing(Set<CallStack> wanted, Stream<Path> files) throws IOException {
        Set<CallStack> missing = new HashSet<>(wanted);
        for (Path jar : files.filter(
                        file -> file.getFileName().toString().matches("pinot-(?!conform|schema-conf).*\\.jar"))
                .toList()) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                zip.stream()
                        .forEach(entry -> missing.removeIf(
                                caller -> caller.has(entry.getName().replace('/', '.'))));
            }
        }
        return missing;
    }
}
