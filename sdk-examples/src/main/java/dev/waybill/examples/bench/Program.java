package dev.waybill.examples.bench;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Packs a benchmark's program as it would be shipped: in jars, with only the libraries that it needs. */
public final class Program {
    private final List<Class<?>> classes;
    private final List<Path> libraries;

    /** Each library is the start of a jar's name, or a module's directory, on this JVM's class path. */
    public Program(List<Class<?>> classes, List<String> libraries) {
        this.classes = classes;
        this.libraries = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(entry -> libraries.stream()
                        .anyMatch(name -> entry.getFileName().toString().matches(name + "-\\d.*")
                                || entry.endsWith(Path.of(name, "target", "classes"))))
                .toList();
    }

    /** A class path of the program's jar and the libraries' own. The classes of a directory cannot be archived. */
    public String inSeparateJars(Path directory) throws IOException {
        List<Path> jars = new ArrayList<>(List.of(jar(directory, classes, List.of())));
        for (Path library : libraries) {
            jars.add(Files.isDirectory(library) ? jar(directory, List.of(), List.of(library)) : library);
        }
        return jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    /** As a shading plugin makes it, and so without the libraries' signatures. */
    public String inOneJar(Path directory) throws IOException {
        return jar(directory, classes, libraries).toString();
    }

    private static Path jar(Path directory, List<Class<?>> classes, List<Path> libraries) throws IOException {
        Path jar = Files.createTempFile(directory, "program", ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (Class<?> type : classes) {
                String name = type.getName().replace('.', '/') + ".class";
                out.putNextEntry(new JarEntry(name));
                try (InputStream in = type.getResourceAsStream("/" + name)) {
                    in.transferTo(out);
                }
            }
            Set<String> written = new HashSet<>();
            for (Path library : libraries) {
                try (FileSystem zip = Files.isDirectory(library) ? null : FileSystems.newFileSystem(library)) {
                    copy(zip == null ? library : zip.getPath("/"), out, written);
                }
            }
        }
        return jar;
    }

    private static void copy(Path root, JarOutputStream out, Set<String> written) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = root.relativize(file).toString().replace(File.separatorChar, '/');
                if (!name.matches("META-INF/[^/]+\\.(MF|SF|RSA)") && written.add(name)) {
                    out.putNextEntry(new JarEntry(name));
                    Files.copy(file, out);
                }
            }
        }
    }
}
