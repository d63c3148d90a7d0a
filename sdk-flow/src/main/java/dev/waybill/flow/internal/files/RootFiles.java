package dev.waybill.flow.internal.files;

import dev.waybill.core.FileSet;
import dev.waybill.core.internal.Disk;
import dev.waybill.terraform.internal.request.SecretMarker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Some of one root's files, by their paths from its directory. */
public record RootFiles(FileSet files) {
    private static final Pattern CONFIGURATION = Pattern.compile("[^./][^/]*\\.(tf|tofu)(\\.json)?");

    /** Whether Terraform reads the file at this path from a root. */
    public static boolean isConfiguration(String path) {
        return CONFIGURATION.matcher(path).matches();
    }

    public static RootFiles of(Map<String, byte[]> contents) {
        FileSet.Builder files = FileSet.builder();
        contents.forEach(files::add);
        return new RootFiles(files.build());
    }

    /** The configuration in a directory; none if there is no such directory. */
    public static RootFiles read(Path directory) {
        FileSet.Builder files = FileSet.builder();
        for (Path file : Files.isDirectory(directory) ? Disk.list(directory) : List.<Path>of()) {
            String name = String.valueOf(file.getFileName());
            if (isConfiguration(name) && Files.isRegularFile(file)) {
                try {
                    files.add(name, Files.readAllBytes(file));
                } catch (IOException e) {
                    throw Disk.unreadable(file, e);
                }
            }
        }
        return new RootFiles(files.build());
    }

    /** The secret variables, by name. */
    public Map<String, SecretMarker> secrets() {
        Map<String, SecretMarker> secrets = new TreeMap<>();
        declarations("variable")
                .forEach(variable -> SecretMarker.parse(variable.argument("description"))
                        .ifPresent(marker -> secrets.put(variable.name(), marker)));
        return secrets;
    }

    /** Whether a variable is declared that is no request's secret. */
    public boolean hasPlainVariables() {
        return declarations("variable")
                .anyMatch(variable -> !variable.argument("description").startsWith(SecretMarker.LEAD));
    }

    /** A copy in which each secret variable's name has the suffix. */
    public RootFiles withSecretsRenamed(String suffix) {
        Set<String> names = secrets().keySet();
        return names.isEmpty()
                ? this
                : rewrite((path, text) -> {
                    String renamed = text;
                    for (String name : names) {
                        renamed = renamed.replace(name, name + suffix);
                    }
                    return renamed;
                });
    }

    /** A copy with the text of each configuration file changed by a function of its path and text. */
    RootFiles rewrite(BiFunction<String, String, String> change) {
        FileSet.Builder changed = FileSet.builder().addAll(files.filter(path -> !isConfiguration(path)));
        configuration().forEach(path -> changed.add(path, change.apply(path, files.text(path))));
        return new RootFiles(changed.build());
    }

    Stream<String> configuration() {
        return files.paths().stream().filter(RootFiles::isConfiguration);
    }

    Stream<Declaration> declarations() {
        return configuration().flatMap(path -> Declaration.in(path, files.bytes(path)).stream());
    }

    Stream<Declaration> declarations(String type) {
        return declarations().filter(declaration -> declaration.is(type));
    }
}
