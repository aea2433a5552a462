package io.pinotconform.it.versions;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * A release of Pinot as its official distribution has it, with Jackson and Guava moved. Classes are relocated as they
 * load, which is far quicker than shading each release. Those of the drop-in jars load as they are.
 */
public final class Distribution extends URLClassLoader {
    private static final String SHADED = "org.apache.pinot.shaded.";
    private static final Remapper RELOCATION = new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String name) {
            return isMoved(name) ? SHADED.replace('.', '/') + name : name;
        }
    };

    private final List<String> _dropInJars;

    private Distribution(File dropInJar, File indexJar, String classPath) throws IOException {
        super(new URL[] {dropInJar.toURI().toURL(), indexJar.toURI().toURL()}, ClassLoader.getPlatformClassLoader());
        _dropInJars = Stream.of(getURLs()).map(jar -> "jar:" + jar).toList();
        for (String entry : classPath.split(File.pathSeparator)) {
            addURL(new File(entry).toURI().toURL());
        }
    }

    /** Takes the two drop-in jars, the class path of Pinot and the probe, and the file for what was seen. */
    public static void main(String[] args) throws Exception {
        File jar = new File(args[0]);
        Distribution pinot = new Distribution(jar, new File(args[1]), args[2]);
        Thread.currentThread().setContextClassLoader(pinot);
        Properties seen = new Properties();
        Linkage.check(jar, pinot, seen);
        Object probe = pinot.loadClass(Distribution.class.getPackageName() + ".Probe")
                .getConstructor()
                .newInstance();
        seen.putAll((Properties) ((Callable<?>) probe).call());
        try (Writer out = Files.newBufferedWriter(Path.of(args[3]))) {
            seen.store(out, null);
        }
        System.exit(0);
    }

    private static boolean isMoved(String name) {
        return name.startsWith("com/fasterxml/jackson/") || name.startsWith("com/google/common/");
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String original = (name.startsWith(SHADED) ? name.substring(SHADED.length()) : name).replace('.', '/');
        URL source = findResource(original + ".class");
        if (source == null || isMoved(original) != name.startsWith(SHADED)) {
            throw new ClassNotFoundException(name);
        }
        if (_dropInJars.stream().anyMatch(source.toString()::startsWith)) {
            return super.findClass(name);
        }
        try (InputStream in = source.openStream()) {
            ClassWriter relocated = new ClassWriter(0);
            new ClassReader(in).accept(new ClassRemapper(relocated, RELOCATION), 0);
            byte[] bytes = relocated.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
