package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;

import com.google.common.collect.Sets;
import com.tngtech.archunit.core.domain.JavaClass;
import io.pinotconform.cli.output.Console;
import io.pinotconform.config.Internal;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.function.PinotScalarFunction;
import org.apache.pinot.spi.annotations.ScalarFunction;
import org.testng.annotations.Test;

/**
 * Holds the supported Java API, options, flags, SQL functions, environment variables and system properties against the
 * record of what is released. A line of that file is a promise to users: add lines, and never change or remove one.
 */
public class ReleasedInterfaceTest {
    private static final Path RELEASED = Path.of("../build-config/released-interface.txt");

    /** Another test holds that page against the config class. */
    private static final Pattern OPTION_ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\| (\\S+) \\|");

    private static final Pattern SETTING =
            Pattern.compile("\"(?:(PINOT_CONFORM_\\w+)|((?:pinot\\.)?conform\\.[a-z.]+))\"");

    private static final Set<String> API_PACKAGES =
            Set.of("io.pinotconform.config", "io.pinotconform.engine", "io.pinotconform.plugin");

    @Test
    public void allThatWasReleasedIsStillThereAndNothingIsPublicByAccident() throws IOException {
        Set<String> released = Set.copyOf(Files.readAllLines(RELEASED));
        SortedSet<String> present = presentInterface();
        Files.write(Path.of("target/present-interface.txt"), present);
        assertEquals(String.join("\n", Sets.difference(released, present)), "", "Released, and now gone or changed:");
        assertEquals(
                String.join("\n", Sets.difference(present, released)),
                "",
                "New. Make it package-private, mark it @Internal, or copy target/present-interface.txt to " + RELEASED
                        + ":");
    }

    private static SortedSet<String> presentInterface() throws IOException {
        Predicate<AnnotatedElement> counts = each -> !each.isAnnotationPresent(Internal.class);
        SortedSet<String> lines = new TreeSet<>();
        PackagesTest.PRODUCT.stream()
                .filter(type -> API_PACKAGES.contains(type.getPackageName()))
                .map(JavaClass::reflect)
                .filter(type -> type != Internal.class)
                .filter(type -> Stream.<Class<?>>iterate(type, each -> each != null, Class::getEnclosingClass)
                        .allMatch(each -> Modifier.isPublic(each.getModifiers())))
                .forEach(type -> addClass(type, counts, lines));
        OPTION_ROW
                .matcher(Files.readString(Path.of("../docs/options.md")))
                .results()
                .forEach(row -> lines.add("option " + row.group(1) + " " + row.group(2)));
        Main.commands(new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter())))
                .getSubcommands()
                .forEach((name, command) -> command.getCommandSpec()
                        .optionsMap()
                        .forEach((flag, option) -> lines.add("command " + name + " " + flag)));
        PackagesTest.PRODUCT.stream()
                .filter(type -> type.getPackageName().startsWith("org.apache.pinot"))
                .flatMap(type -> functionsOf(type.reflect()))
                .forEach(name -> lines.add("function " + name));
        addSettings(lines);
        return lines;
    }

    /** A saved query may call a function by its name, even if the class behind it is internal. */
    private static Stream<String> functionsOf(Class<?> type) {
        if (!type.isAnnotationPresent(ScalarFunction.class)) {
            return Stream.of(type.getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(ScalarFunction.class))
                    .map(Method::getName);
        }
        try {
            return Stream.of(((PinotScalarFunction) type.getConstructor().newInstance()).getName());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void addSettings(Set<String> lines) throws IOException {
        for (String module : List.of(
                "pinot-conform-json",
                "pinot-conform-compat",
                "pinot-ingestion-config",
                "pinot-schema-conforming-transformer",
                "pinot-conform-json-index",
                "pinot-conform-cli")) {
            File sources = Path.of("..", module, "src/main/java").toFile();
            for (File source : FileUtils.listFiles(sources, new String[] {"java"}, true)) {
                SETTING.matcher(Files.readString(source.toPath()))
                        .results()
                        .map(name -> name.group(1) == null ? "property " + name.group(2) : "variable " + name.group(1))
                        .forEach(lines::add);
            }
        }
    }

    private static void addClass(Class<?> type, Predicate<AnnotatedElement> counts, Set<String> lines) {
        lines.add(type.toGenericString());
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .forEach(parent -> lines.add("subtype " + type.getName() + " of " + parent.getTypeName()));
        Stream.of(
                        Stream.of(type.getConstructors()).filter(counts).map(Constructor::toGenericString),
                        Stream.of(type.getFields())
                                .filter(field -> field.getDeclaringClass() == type)
                                .map(Field::toGenericString),
                        Stream.of(type.getMethods())
                                .filter(method -> method.getDeclaringClass() == type && !method.isSynthetic())
                                .filter(counts)
                                .map(Method::toGenericString))
                .forEach(members -> members.forEach(lines::add));
    }
}
