package dev.waybill.kubernetes.internal.runner;

import dev.waybill.kubernetes.internal.parcel.PodLayout;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Copies the running JRE and class path to a volume, for a container whose image has neither. That image may have
 * another C library, as Alpine has, so the system's libraries go along and are used if the JRE does not start without.
 */
final class Installer {
    private static final String LOADER = "loader";

    private Installer() {}

    static void install(Path tools) throws IOException {
        Path home = Path.of(System.getProperty("java.home"));
        for (String part : List.of("bin/java", "conf", "lib")) {
            copy(home.resolve(part), tools.resolve("jre").resolve(part));
        }
        List<String> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && Files.exists(Path.of(entry))) {
                Path copy = tools.resolve("classes").resolve(classPath.size() + (entry.endsWith(".jar") ? ".jar" : ""));
                copy(Path.of(entry), copy);
                classPath.add(copy.toString());
            }
        }
        copySystemLibraries(home, tools);
        // The JVM finds its home from the running program's path, so the loader lies beside java. It starts children by
        // a helper program, which that loader would not be asked to load, unless it is told to fork.
        Path launcher = Files.writeString(Path.of(PodLayout.LAUNCHER), """
                #!/bin/sh
                set -- %2$s -cp %3$s %4$s "$@"
                if %1$s/jre/bin/java -Xint -XX:-UsePerfData -version >/dev/null 2>&1; then exec %1$s/jre/bin/java "$@"; fi
                exec %1$s/jre/bin/%5$s --library-path %1$s/system %1$s/jre/bin/java -Djdk.lang.Process.launchMechanism=FORK "$@"
                """.formatted(
                        tools, PodLayout.JVM_OPTIONS, String.join(":", classPath), PodLayout.MAIN_CLASS, LOADER));
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    /** Each library that this process has loaded from outside the JRE, under all the names that it has beside itself. */
    private static void copySystemLibraries(Path home, Path tools) throws IOException {
        Set<Path> loaded = new TreeSet<>();
        for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
            if (line.matches(".* /\\S*\\.so(\\.\\d+)*")) {
                loaded.add(Path.of(line.substring(line.indexOf('/'))));
            }
        }
        loaded.removeIf(library -> library.startsWith(home));
        Set<Path> directories = new TreeSet<>();
        for (Path library : loaded) {
            directories.add(library.resolveSibling("."));
            if (String.valueOf(library.getFileName()).startsWith("ld-")) {
                copy(library, tools.resolve("jre/bin").resolve(LOADER));
            }
        }
        for (Path directory : directories) {
            try (Stream<Path> names = Files.list(directory)) {
                for (Path name : names.filter(Files::isRegularFile).toList()) {
                    if (loaded.contains(name.toRealPath())) {
                        copy(name, tools.resolve("system").resolve(String.valueOf(name.getFileName())));
                    }
                }
            }
        }
    }

    /** Follows links, since a distribution's JRE keeps its settings elsewhere. */
    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> walk = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : walk.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }
}
