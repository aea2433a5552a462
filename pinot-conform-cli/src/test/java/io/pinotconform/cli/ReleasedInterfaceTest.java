package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;

import com.google.common.collect.Sets;
import com.tngtech.archunit.core.domain.JavaClass;
import io.pinotconform.cli.output.Console;
import io.pinotconform.config.Internal;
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
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.testng.annotations.Test;

/**
 * Holds the public classes, the block's options and the command line's flags against the record of what is released.
 * A line of that file is a promise to users: add lines, and never change or remove one.
 */
public class ReleasedInterfaceTest {
    private static final Path RELEASED = Path.of("../build-config/released-interface.txt");

    /** Another test holds that page against the config class. */
    private static final Pattern OPTION_ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\| (\\S+) \\|");

    @Test
    public void allThatWasReleasedIsStillThereAndNothingIsPublicByAccident() throws IOException {
        Set<String> released = Set.copyOf(Files.readAllLines(RELEASED));
        SortedSet<String> present = presentInterface(true);
        // What is marked as internal is promised only if an earlier release had it without the mark.
        present.retainAll(released);
        present.addAll(presentInterface(false));
        Files.write(Path.of("target/present-interface.txt"), present);
        assertEquals(String.join("\n", Sets.difference(released, present)), "", "Released, and now gone or changed:");
        assertEquals(
                String.join("\n", Sets.difference(present, released)),
                "",
                "New. Make it package-private, mark it @Internal, or copy target/present-interface.txt to " + RELEASED
                        + ":");
    }

    private static SortedSet<String> presentInterface(boolean withInternal) throws IOException {
        Predicate<AnnotatedElement> counts = each -> withInternal || !each.isAnnotationPresent(Internal.class);
        SortedSet<String> lines = new TreeSet<>();
        PackagesTest.PRODUCT.stream()
                .filter(type -> !type.getPackageName().startsWith("io.pinotconform.cli"))
                .filter(type -> !type.getPackageName().contains(".internal"))
                .map(JavaClass::reflect)
                .filter(type -> Stream.<Class<?>>iterate(type, each -> each != null, Class::getEnclosingClass)
                        .allMatch(each -> Modifier.isPublic(each.getModifiers()) && counts.test(each)))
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
        return lines;
    }

    private static void addClass(Class<?> type, Predicate<AnnotatedElement> counts, Set<String> lines) {
        lines.add(type.toGenericString());
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .forEach(parent -> lines.add("subtype " + type.getName() + " of " + parent.getTypeName()));
        Stream.of(
                        Stream.of(type.getConstructors()).map(Constructor::toGenericString),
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
