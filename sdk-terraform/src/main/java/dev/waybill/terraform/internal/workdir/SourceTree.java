package dev.waybill.terraform.internal.workdir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.waybill.core.internal.Digests;
import dev.waybill.terraform.internal.description.Fingerprint;
import dev.waybill.terraform.internal.module.ModuleFiles;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The names and digests of a tree's files, taken before Terraform has written anything there. */
public final class SourceTree {
    private static final Set<String> TOOL_DIRECTORIES = Set.of(".git", ".terraform");
    private static final Pattern TERRAFORM_FILE = Pattern.compile("[^.].*\\.tf(\\.json)?");
    private static final Pattern OPENTOFU_FILE = Pattern.compile("[^.].*\\.(tf|tofu)(\\.json)?");
    private static final Pattern MANIFEST_FILE = Pattern.compile(".*\\.(ya?ml|json)");
    private static final Pattern MANIFEST_KIND = Pattern.compile("\\bkind[\"']?\\s*:\\s*[\"']?Terraform\\b");
    private static final long LARGEST_MANIFEST = 16 << 20;

    private final SortedMap<String, String> digests = new TreeMap<>();
    private final SortedMap<String, String> inputs = new TreeMap<>();

    private SourceTree() {}

    /**
     * Reads a tree.
     *
     * @param notInput paths, from the root, that have no bearing on a plan
     */
    public static SourceTree read(Path root, Predicate<Path> notInput) throws IOException {
        SourceTree tree = new SourceTree();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return !directory.equals(root) && TOOL_DIRECTORIES.contains(String.valueOf(directory.getFileName()))
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                Path name = root.relativize(file);
                String digest = Files.isRegularFile(file)
                        ? Digests.sha256Hex(file) + (Files.isExecutable(file) ? " executable" : "")
                        : "link to " + Files.readSymbolicLink(file);
                tree.digests.put(name.toString(), digest);
                if (!notInput.test(name) && !isState(file) && !isManifest(file)) {
                    tree.inputs.put(name.toString(), digest);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return tree;
    }

    /** Changes when any file does. */
    public String digest() {
        return Fingerprint.of(digests);
    }

    /** Changes when an input at or under one of the paths does. "." is the whole tree. */
    public String digestOfInputs(Collection<String> paths) {
        SortedMap<String, String> selected = new TreeMap<>();
        for (String path : paths) {
            selected.putAll(path.equals(".") ? inputs : inputs.subMap(path + "/", path + "0"));
            selected.putAll(inputs.subMap(path, path + "\0"));
        }
        return Fingerprint.of(selected);
    }

    private List<String> filesIn(String directory) {
        String prefix = directory.equals(".") ? "" : directory + "/";
        return digests.keySet().stream()
                .filter(path -> path.startsWith(prefix) && path.indexOf('/', prefix.length()) < 0)
                .map(path -> path.substring(prefix.length()))
                .toList();
    }

    /** Whether a directory has configuration beyond override files, which alone would plan to destroy everything. */
    public boolean holdsModule(String directory, boolean openTofu) {
        Pattern configuration = openTofu ? OPENTOFU_FILE : TERRAFORM_FILE;
        return filesIn(directory).stream()
                .anyMatch(name -> configuration.matcher(name).matches() && !ModuleFiles.isOverride(name));
    }

    private static boolean isState(Path file) {
        String name = file.toString();
        return name.endsWith(".tfstate") || name.endsWith(".tfstate.backup");
    }

    /** An approval is committed in a manifest, which may lie beside the module; it must not void itself. */
    private static boolean isManifest(Path file) throws IOException {
        String name = String.valueOf(file.getFileName());
        return MANIFEST_FILE.matcher(name).matches()
                && !OPENTOFU_FILE.matcher(name).matches()
                && !name.endsWith(".tfvars.json")
                && Files.isRegularFile(file)
                && Files.size(file) <= LARGEST_MANIFEST
                && MANIFEST_KIND.matcher(Files.readString(file, ISO_8859_1)).find();
    }
}
