package dev.waybill.terraform.internal.module;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.terraform.internal.module.HclTokens.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks out a source for one root module. An entry that cannot be had, such as a broken link or a submodule, stops only
 * a module that uses it: Terraform would take a missing file for resources to destroy, or a missing directory for an
 * empty set.
 */
public final class ModuleCheckout {
    private static final Pattern READ_UNASKED =
            Pattern.compile("(terraform|.*\\.auto)\\.tfvars(\\.json)?|\\.terraform\\.lock\\.hcl|\\.terraformignore");

    /** A path as far as it is spelled out, after the directory that it may start from. */
    private static final Pattern PATH = Pattern.compile("(?s)(\\$\\{\\s*path\\.\\w+\\s*}/?)?([^$%*?\\[{]*)(.*)");

    private final Path root;
    private final Map<String, String> unusable;
    private final Set<String> modules = new HashSet<>();

    private ModuleCheckout(Path root, Map<String, String> unusable) {
        this.root = root;
        this.unusable = unusable;
    }

    /**
     * Fills an empty directory, and returns the revision.
     *
     * @param module its path from the top of the source
     * @param files what else is read, such as variable files
     * @throws InvalidInputException if the module, or a local one that it calls, uses an entry that cannot be had
     */
    public static String of(Source source, Path directory, String module, String... files) {
        Map<String, String> unusable = new TreeMap<>();
        String revision = source.checkOut(Source.Target.of(directory).withUnusableListener(unusable::put));
        refuseUsed(directory, module, unusable, files);
        return revision;
    }

    /** The same judgement for a tree that is already there, given each unusable entry's problem by its path. */
    public static void refuseUsed(Path directory, String module, Map<String, String> unusable, String... files) {
        if (unusable.isEmpty()) {
            return;
        }
        try {
            ModuleCheckout checkout = new ModuleCheckout(directory.toRealPath(), unusable);
            for (String file : files) {
                checkout.follow(".", file);
            }
            Optional<String> start = checkout.follow(".", module);
            if (start.isPresent()) {
                checkout.judgeModule(start.get(), start.get());
            }
        } catch (IOException e) {
            throw Disk.unreadable(directory, e);
        }
    }

    private void judgeModule(String module, String rootModule) throws IOException {
        if (!Files.isDirectory(root.resolve(module)) || !modules.add(module)) {
            return;
        }
        refuseBelow(
                module,
                name -> !name.contains("/")
                        && (ModuleFiles.isConfiguration(name)
                                || (module.equals(rootModule)
                                        && READ_UNASKED.matcher(name).matches())));
        List<Token> tokens = ModuleFiles.tokens(root.resolve(module));
        int endOfFileset = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("fileset")) {
                endOfFileset = Math.max(endOfFileset, endOfCall(tokens, i));
            }
            if (!token.quoted() || i < 2) {
                continue;
            }
            String text = token.text().strip();
            String argumentOf = tokens.get(i - 2).text();
            boolean inFileset = i < endOfFileset;
            if (argumentOf.equals("source") && (text.startsWith("./") || text.startsWith("../"))) {
                Optional<String> called = follow(module, text);
                if (called.isPresent()) {
                    judgeModule(called.get(), rootModule);
                }
            } else if (inFileset || text.contains("/") || argumentOf.contains("file") || argumentOf.endsWith("_dir")) {
                // A plain relative path starts at the root module, and path.module at this one.
                judgePath(module, text, inFileset);
                judgePath(rootModule, text, inFileset);
            }
        }
    }

    private static int endOfCall(List<Token> tokens, int name) {
        int end = name;
        int open = 0;
        while (++end < tokens.size()) {
            open += tokens.get(end).is("(") ? 1 : tokens.get(end).is(")") ? -1 : 0;
            if (open <= 0) {
                break;
            }
        }
        return end;
    }

    /** Where a path goes on with a template or a wildcard, all that begins like it counts as used. */
    private void judgePath(String from, String text, boolean isPattern) throws IOException {
        Matcher parts = PATH.matcher(text);
        if (!parts.matches() || text.startsWith("/")) {
            return;
        }
        String spelled = parts.group(2);
        boolean anchored = parts.group(1) != null || isPattern;
        if (!anchored && (spelled.isEmpty() || spelled.equals("."))) {
            return;
        }
        int cut = parts.group(3).isEmpty() ? spelled.length() : spelled.lastIndexOf('/') + 1;
        Optional<String> named = follow(from, spelled.substring(0, cut));
        if (named.isPresent()) {
            refuseBelow(named.get(), name -> name.startsWith(spelled.substring(cut)));
        }
    }

    /** Where a path leads, by way of links as on the disk; empty if nowhere in the tree. */
    private Optional<String> follow(String from, String path) throws IOException {
        String reached = from;
        for (String name : path.split("/", -1)) {
            reached = SlashPaths.clean(reached + "/" + name);
            String problem = unusable.get(reached);
            if (problem != null) {
                throw new InvalidInputException(problem);
            }
            try {
                Path entry = root.resolve(reached);
                if (!Files.exists(entry) || !entry.toRealPath().startsWith(root)) {
                    // A directory that held nothing usable was never made.
                    refuseBelow(reached, below -> true);
                    return Optional.empty();
                }
                reached = SlashPaths.clean(root.relativize(entry.toRealPath()).toString());
            } catch (InvalidPathException notAPath) {
                return Optional.empty();
            }
        }
        return Optional.of(reached);
    }

    private void refuseBelow(String directory, Predicate<String> isUsed) {
        String prefix = directory.equals(".") ? "" : directory + "/";
        unusable.forEach((path, problem) -> {
            if (path.startsWith(prefix) && isUsed.test(path.substring(prefix.length()))) {
                throw new InvalidInputException(problem);
            }
        });
    }
}
