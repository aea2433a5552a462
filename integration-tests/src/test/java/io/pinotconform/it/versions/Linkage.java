package io.pinotconform.it.versions;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Resolves every class, method and field that a jar's bytecode names, whether a test reaches that code or not. */
final class Linkage extends Remapper {
    /** The classes that use pinot-core, which is not among a release's jars here. */
    private static final String NEEDS_CORE =
            "org/apache/pinot/conform/function/(\\w+TransformFunction|QueryEngine\\$Registration).*";

    private final ClassLoader _loader;
    private final Set<String> _resolved = new TreeSet<>();
    private final Set<String> _missing = new TreeSet<>();

    private Linkage(ClassLoader loader) {
        super(Opcodes.ASM9);
        _loader = loader;
    }

    static void check(File jar, ClassLoader loader, Properties seen) throws IOException {
        Linkage linkage = new Linkage(loader);
        try (JarFile classes = new JarFile(jar)) {
            for (JarEntry entry : Collections.list(classes.entries())) {
                String name = entry.getName();
                if (name.endsWith(".class") && !name.endsWith("package-info.class") && !name.matches(NEEDS_CORE)) {
                    ClassReader code = new ClassReader(classes.getInputStream(entry));
                    code.accept(new ClassRemapper(new ClassWriter(0), linkage), ClassReader.SKIP_DEBUG);
                    linkage.checkNothingIsAbstract(code.getClassName());
                }
            }
        }
        seen.setProperty("resolved", String.join("\n", linkage._resolved));
        seen.setProperty("missing", String.join("\n", linkage._missing));
    }

    @Override
    public String map(String name) {
        // The JVM passes over an annotation that it cannot find.
        if (!name.matches("org/jspecify/.*|com/google/errorprone/.*") && !name.matches(NEEDS_CORE)) {
            hierarchy(name);
        }
        return name;
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
        if (owner.matches(NEEDS_CORE)) {
            return name;
        }
        Stream<String> members = name.equals("<init>")
                ? hierarchy(owner)
                        .limit(1)
                        .flatMap(type -> Stream.of(type.getDeclaredConstructors()))
                        .filter(constructor -> !Modifier.isPrivate(constructor.getModifiers()))
                        .map(Type::getConstructorDescriptor)
                : hierarchy(owner)
                        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                        .filter(method -> method.getName().equals(name) && !Modifier.isPrivate(method.getModifiers()))
                        .map(Type::getMethodDescriptor);
        return record(owner, name, descriptor, members);
    }

    @Override
    public String mapFieldName(String owner, String name, String descriptor) {
        Stream<String> members = hierarchy(owner)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> field.getName().equals(name) && !Modifier.isPrivate(field.getModifiers()))
                .map(field -> Type.getDescriptor(field.getType()));
        return record(owner, name, descriptor, members);
    }

    private String record(String owner, String name, String descriptor, Stream<String> members) {
        // The compiler has checked our own members, and those of Java 11. What ours inherit is looked up.
        boolean found = members.anyMatch(descriptor::equals) || owner.startsWith("java/") || isOwn(owner, name);
        (found ? _resolved : _missing).add(owner + "." + name + descriptor);
        return name;
    }

    private boolean isOwn(String owner, String name) {
        return owner.matches("(io/pinotconform|org/apache/pinot/conform)/.*")
                && (name.startsWith("<")
                        || hierarchy(owner)
                                .limit(1)
                                .flatMap(type -> Stream.concat(
                                        Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredFields())))
                                .anyMatch(member -> member.getName().equals(name)));
    }

    /** A release may ask more of an interface's implementers than the one that we compile against. */
    private void checkNothingIsAbstract(String name) {
        hierarchy(name)
                .limit(1)
                .filter(type -> !Modifier.isAbstract(type.getModifiers()))
                .flatMap(type -> Stream.of(type.getMethods()))
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(Method::toString)
                .forEach(method -> _missing.add(name + " does not implement " + method));
    }

    private Stream<Class<?>> hierarchy(String name) {
        try {
            return hierarchy(Class.forName(name.replace('/', '.'), false, _loader));
        } catch (ClassNotFoundException | LinkageError e) {
            _missing.add(name);
            return Stream.empty();
        }
    }

    private static Stream<Class<?>> hierarchy(Class<?> type) {
        Stream<Class<?>> parents = Stream.concat(Stream.of(type.getSuperclass()), Stream.of(type.getInterfaces()));
        return Stream.concat(Stream.of(type), parents.filter(Objects::nonNull).flatMap(Linkage::hierarchy));
    }
}
