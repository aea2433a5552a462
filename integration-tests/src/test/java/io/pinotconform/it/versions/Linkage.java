package io.pinotconform.it.versions;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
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
    /** The path index stands aside on other releases, and does not load these. */
    private static final String ONLY_ON_1_5 = ".*/(plugin/index/(?!PathIndexPlugin)|NotedForwardIndex).*";

    /** The classes that use pinot-core, which is not among a release's jars here. */
    private final Set<String> _needingCore = new HashSet<>();

    private final ClassLoader _loader;
    private final Set<String> _resolved = new TreeSet<>();
    private final Set<String> _missing = new TreeSet<>();

    private Linkage(ClassLoader loader) {
        super(Opcodes.ASM9);
        _loader = loader;
    }

    static void check(File jar, ClassLoader loader, Properties seen) throws IOException, ReflectiveOperationException {
        Object version = loader.loadClass("org.apache.pinot.common.version.PinotVersion")
                .getField("VERSION")
                .get(null);
        Linkage linkage = new Linkage(loader);
        try (JarFile classes = new JarFile(jar)) {
            List<ClassReader> checked = new ArrayList<>();
            for (JarEntry entry : Collections.list(classes.entries())) {
                if (entry.getName().endsWith(".class") && !entry.getName().endsWith("package-info.class")) {
                    byte[] bytes = classes.getInputStream(entry).readAllBytes();
                    ClassReader code = new ClassReader(bytes);
                    if (new String(bytes, ISO_8859_1).contains("org/apache/pinot/core/")
                            || (!version.toString().startsWith("1.5")
                                    && entry.getName().matches(ONLY_ON_1_5))) {
                        linkage._needingCore.add(code.getClassName());
                    } else {
                        checked.add(code);
                    }
                }
            }
            checked.stream()
                    .filter(code -> linkage._needingCore.contains(code.getSuperName()))
                    .toList()
                    .forEach(code -> {
                        checked.remove(code);
                        linkage._needingCore.add(code.getClassName());
                    });
            for (ClassReader code : checked) {
                code.accept(new ClassRemapper(new ClassWriter(0), linkage), ClassReader.SKIP_DEBUG);
                linkage.checkNothingIsAbstract(code.getClassName());
            }
        }
        seen.setProperty("resolved", String.join("\n", linkage._resolved));
        seen.setProperty("missing", String.join("\n", linkage._missing));
    }

    @Override
    public String map(String name) {
        // The JVM passes over an annotation that it cannot find.
        if (!name.matches("org/jspecify/.*|com/google/errorprone/.*") && !_needingCore.contains(name)) {
            hierarchy(name);
        }
        return name;
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
        if (_needingCore.contains(owner)) {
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
