package dev.waybill.core.internal;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds programs as a shell does. */
public final class Programs {
    private Programs() {}

    /** An executable file, by its path or by its name on a search path such as {@code PATH}'s value. */
    public static Optional<Path> find(String name, String searchPath) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(name.contains("/") ? "." : searchPath)
                .map(directory ->
                        Path.of(directory).resolve(name).toAbsolutePath().normalize())
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .findFirst();
    }
}
