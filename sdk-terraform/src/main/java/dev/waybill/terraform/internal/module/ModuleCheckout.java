package dev.waybill.terraform.internal.module;

import static java.util.stream.Collectors.joining;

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
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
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
    private static final Pattern PATH = Pattern.compile("(?s)(?:\\$\\{\\s*path\\.(\\w+)\\s*}/?)?([^$%*?\\[{]*)(.*)");

    private static final Pattern PLAIN_FILESET = Pattern.compile("fileset\\((TEXT|path\\.(?:module|root|cwd)),TEXT,?");

    private final Path root;
    private final SortedMap<String, String> unusable;
    private final Set<String> modules = new HashSet<>();
    private final Set<Map.Entry<String, PathPattern>> visits = new HashSet<>();

    private ModuleCheckout(Path root, Map<String, String> unusable) {
        this.root = root;
        this.unusable = new TreeMap<>(unusable);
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
        int endOfFileExists = 0;
        int endOfFileset = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (i >= endOfFileExists && token.is("fileexists")) {
                endOfFileExists = endOfCall(tokens, i);
            }
            if (i >= endOfFileset && token.is("fileset")) {
                endOfFileset = endOfCall(tokens, i);
                Optional<String> glob = globOf(tokens.subList(i, endOfFileset));
                if (glob.isPresent()) {
                    judgePath(module, rootModule, glob.get(), Use.GLOB);
                    i = endOfFileset;
                }
            }
            if (!token.quoted() || i < 2) {
                continue;
            }
            String text = token.text().strip();
            String argumentOf = tokens.get(i - 2).text();
            if (argumentOf.equals("source") && (text.startsWith("./") || text.startsWith("../"))) {
                Optional<String> called = follow(module, text);
                if (called.isPresent()) {
                    judgeModule(called.get(), rootModule);
                }
            } else if (i < endOfFileset) {
                judgePath(module, rootModule, text, Use.PART_OF_GLOB);
            } else if (i < endOfFileExists
                    || text.contains("/")
                    || argumentOf.contains("file")
                    || argumentOf.endsWith("_dir")) {
                judgePath(module, rootModule, text, Use.PATH);
            }
        }
    }

    /** What a text is to the module. */
    private enum Use {
        /** It may name a file, or a directory with all below it. */
        PATH,
        /** All that a {@code fileset} looks for. */
        GLOB,
        /** A piece of that, from a call whose directory is computed. */
        PART_OF_GLOB
    }

    static int endOfCall(List<Token> tokens, int name) {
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

    /** The directory and the pattern of a {@code fileset} as one text, if both are spelled out. */
    private static Optional<String> globOf(List<Token> call) {
        List<Token> own = call.stream()
                .filter(token -> token.depth() == call.get(0).depth())
                .toList();
        String shape = own.stream()
                .map(token -> token.quoted() ? "TEXT" : token.text())
                .collect(joining());
        Matcher plain = PLAIN_FILESET.matcher(shape);
        if (!plain.matches() || call.stream().filter(Token::quoted).anyMatch(text -> !own.contains(text))) {
            return Optional.empty();
        }
        List<String> texts = own.stream().filter(Token::quoted).map(Token::text).toList();
        return Optional.of((texts.size() == 1 ? "${" + plain.group(1) + "}/" : "") + String.join("/", texts));
    }

    /** Where a path goes on with a template, all that begins like it counts as used. */
    private void judgePath(String module, String rootModule, String text, Use use) throws IOException {
        Matcher parts = PATH.matcher(text);
        if (!parts.matches() || text.startsWith("/")) {
            return;
        }
        String anchor = parts.group(1);
        String spelled = parts.group(2);
        String rest = parts.group(3);
        if (anchor == null && use == Use.PATH && (spelled.isEmpty() || spelled.equals("."))) {
            return;
        }
        int cut = rest.isEmpty() ? spelled.length() : spelled.lastIndexOf('/') + 1;
        PathPattern pattern = use == Use.GLOB
                ? PathPattern.ofGlob(spelled.substring(cut) + rest)
                : PathPattern.startingWith(spelled.substring(cut));
        // A plain relative path starts at the root module, unless the module puts path.module in front of it.
        List<String> starts =
                anchor == null ? List.of(module, rootModule) : List.of(anchor.equals("module") ? module : rootModule);
        for (String start : starts) {
            Optional<String> named = follow(start, spelled.substring(0, cut));
            if (named.isPresent()) {
                judgeBelow(named.get(), pattern);
            }
        }
    }

    /** Goes wherever the pattern may lead, through links too. */
    private void judgeBelow(String directory, PathPattern pattern) throws IOException {
        if (!Files.isDirectory(root.resolve(directory)) || !visits.add(Map.entry(directory, pattern))) {
            return;
        }
        Set<String> names = new TreeSet<>();
        Disk.list(root.resolve(directory)).forEach(entry -> names.add(String.valueOf(entry.getFileName())));
        unusableBelow(directory).keySet().forEach(path -> names.add(path.split("/", 2)[0]));
        for (String name : names) {
            Optional<String> entry = pattern.mayReach(name) ? follow(directory, name) : Optional.empty();
            if (entry.isPresent()) {
                judgeBelow(entry.get(), pattern.below());
            }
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
        unusableBelow(directory).forEach((path, problem) -> {
            if (isUsed.test(path)) {
                throw new InvalidInputException(problem);
            }
        });
    }

    /** Problems by their path from the directory. */
    private Map<String, String> unusableBelow(String directory) {
        if (directory.equals(".")) {
            return unusable;
        }
        Map<String, String> below = new TreeMap<>();
        unusable.subMap(directory + "/", directory + "0")
                .forEach((path, problem) -> below.put(path.substring(directory.length() + 1), problem));
        return below;
    }
}
