package dev.waybill.terraform.internal.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import dev.waybill.core.internal.TreeView;
import dev.waybill.core.internal.TreeView.Kind;
import dev.waybill.terraform.internal.module.NamedPaths.From;
import dev.waybill.terraform.internal.module.NamedPaths.Named;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Chooses the files of a tree that one root module can read, before any is fetched: its directory, those of the local
 * modules that it calls, and whatever their texts and links lead to. Where a path is worked out at run time, every
 * small file is taken too, and every file at all if Terraform might not notice one that is missing. For one thread.
 */
public final class ModuleReach {
    private static final int MOST_LINKS = 40;
    private static final Pattern VARIABLES = Pattern.compile(".*\\.tfvars(\\.json)?");

    private static final Pattern DOCUMENT = Pattern.compile(".*(\\.(ya?ml|json|csv|sh|\\w*tm?pl)|Makefile)");

    /** What version managers and the packer of an upload look for above the root. */
    private static final Pattern SETTINGS = Pattern.compile("\\..+|mise.*\\.toml");

    private final TreeView tree;
    private final String root;
    private final Map<String, Map<String, Kind>> listings = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Set<String> wholeDirectories = new HashSet<>();

    private final Set<String> modules = new LinkedHashSet<>();
    private final Deque<String> unread = new ArrayDeque<>();
    private final Set<Named> fromAnyModule = new LinkedHashSet<>();
    private final Set<String> readDocuments = new HashSet<>();
    private Optional<String> computed = Optional.empty();
    private Optional<String> unchecked = Optional.empty();

    /** {@code root} is the module's path from the top of the tree, and need not exist. */
    public ModuleReach(TreeView tree, String root) {
        this.tree = tree;
        this.root = follow(".", root, taken).orElse(SlashPaths.clean(root));
    }

    /** Takes the root's own configuration files alone, and returns them by name. */
    public Map<String, byte[]> takeConfiguration() {
        return read(root, ModuleFiles::isConfiguration);
    }

    /** Says that the root gets paths from outside the tree, as what follows "it" in a sentence. */
    public void noteComputed(String why) {
        computed = Optional.of("it " + why);
    }

    /** Takes all that the root can read or run. */
    public void takeAll() {
        for (String above = root; !above.equals("."); ) {
            above = parentOf(above);
            for (Map.Entry<String, Kind> entry : list(above).entrySet()) {
                if (entry.getValue() != Kind.DIRECTORY
                        && SETTINGS.matcher(entry.getKey()).matches()) {
                    String path = TreeView.child(above, entry.getKey());
                    follow(".", path, taken)
                            .filter(real -> kindOf(real) == Kind.FILE)
                            .ifPresent(taken::add);
                }
            }
        }
        addModule(root);
        do {
            while (!unread.isEmpty()) {
                readModule(unread.poll());
            }
        } while (unchecked.isEmpty() && readDocuments());
        if (unchecked.isPresent()) {
            takeWhole(".");
        } else if (computed.isPresent()) {
            takeSmallFiles();
        }
    }

    /** Every file and link of the tree, whatever the root reads. */
    public Set<String> everything() {
        Set<String> paths = new HashSet<>();
        walk(".", (path, kind) -> paths.add(path));
        return paths;
    }

    public TreeView.Part part() {
        String remedy = unchecked
                .or(() -> computed)
                .map(why -> "Terraform may need any of them for " + Text.quote(root) + ", since " + why
                        + ". Write out narrower paths, or give the store a repository of its own")
                .orElse("Those are what " + Text.quote(root) + ", its local modules and their paths lead to."
                        + " Name narrower paths, or move large files out of those directories");
        return new TreeView.Part(taken, remedy);
    }

    private void addModule(String directory) {
        if (modules.add(directory)) {
            unread.add(directory);
        }
    }

    private void readModule(String module) {
        takeEntry(module);
        List.copyOf(fromAnyModule).forEach(path -> takePath(module, path));
        Predicate<String> variables =
                name -> module.equals(root) && VARIABLES.matcher(name).matches();
        read(module, variables.or(ModuleFiles::isConfiguration))
                .forEach((name, content) -> takeNamed(
                        module, TreeView.child(module, name), new NamedPaths(ModuleFiles.tokens(name, content))));
    }

    /** Terraform, a provider or a shell may take a path from a document or a script. Returns whether any was yet unread. */
    private boolean readDocuments() {
        List<String> documents = taken.stream()
                .filter(path -> DOCUMENT.matcher(path).matches() && kindOf(path) == Kind.FILE)
                .filter(path -> !ModuleFiles.isConfiguration(path.substring(path.lastIndexOf('/') + 1)))
                .filter(readDocuments::add)
                .sorted()
                .toList();
        for (String path : documents) {
            takeNamed(parentOf(path), path, NamedPaths.inDocument(new String(tree.read(path), UTF_8)));
        }
        return !documents.isEmpty();
    }

    private void takeNamed(String directory, String file, NamedPaths named) {
        String where = Text.quote(file) + " ";
        computed = computed.or(() -> named.computed.map(where::concat));
        unchecked = unchecked.or(() -> named.unchecked.map(where::concat));
        for (Named path : named.paths) {
            takePath(path.from() == From.ROOT ? root : directory, path);
            if (path.from() == From.ANY && fromAnyModule.add(path)) {
                List.copyOf(modules).forEach(module -> takePath(module, path));
            }
        }
    }

    /** Terraform's functions shorten a path by its text, and a provider's calls go by the disk. */
    private void takePath(String from, Named named) {
        String path = named.path();
        int cut = path.contains("*") ? path.lastIndexOf('/', path.indexOf('*')) + 1 : path.length();
        String spelled = path.substring(0, cut);
        String pattern = path.substring(cut);
        Set<String> places = new LinkedHashSet<>();
        follow(from, spelled, taken).ifPresent(places::add);
        follow(".", SlashPaths.clean(from + "/" + spelled), taken).ifPresent(places::add);
        for (String place : places) {
            if (!pattern.matches("[*/]*")) {
                takeFitting(place, pattern);
                continue;
            }
            takeEntry(place);
            if (pattern.isEmpty() && list(place).keySet().stream().anyMatch(ModuleFiles::isConfiguration)) {
                addModule(place);
            }
        }
    }

    private void takeEntry(String path) {
        follow(".", path, taken).ifPresent(real -> {
            if (kindOf(real) == Kind.DIRECTORY) {
                takeWhole(real);
            } else {
                taken.add(real);
            }
        });
    }

    private void takeWhole(String directory) {
        if (wholeDirectories.add(directory)) {
            walk(directory, (path, kind) -> {
                if (kind == Kind.LINK) {
                    takeEntry(path);
                } else {
                    taken.add(path);
                }
            });
        }
    }

    private void takeFitting(String directory, String pattern) {
        String start = pattern.substring(0, pattern.indexOf('*'));
        walk(directory, (path, kind) -> {
            String rest = directory.equals(".") ? path : path.substring(directory.length() + 1);
            if (NamedPaths.fits(pattern, rest)
                    || NamedPaths.fits(pattern + "/*", rest)
                    || (kind == Kind.LINK && rest.startsWith(start) && mayLeadToDirectory(path))) {
                takeEntry(path);
            }
        });
    }

    /** A link that nothing names comes only with its destination, so that a broken one is never reported. */
    private void takeSmallFiles() {
        List<String> links = new ArrayList<>();
        walk(".", (path, kind) -> {
            if (kind == Kind.LINK) {
                links.add(path);
            } else if (kind == Kind.FILE) {
                taken.add(path);
            }
        });
        for (String link : links) {
            Set<String> way = new HashSet<>();
            follow(".", link, way)
                    .filter(real -> taken.contains(real) || kindOf(real) == Kind.DIRECTORY)
                    .ifPresent(real -> {
                        taken.addAll(way);
                        taken.add(real);
                    });
        }
    }

    private boolean mayLeadToDirectory(String link) {
        return follow(".", link, new HashSet<>())
                .filter(real -> kindOf(real) != Kind.DIRECTORY)
                .isEmpty();
    }

    /** Shows every file and link below a directory. */
    private void walk(String directory, BiConsumer<String, Kind> visitor) {
        Deque<String> left = new ArrayDeque<>(List.of(directory));
        while (!left.isEmpty()) {
            String current = left.poll();
            list(current).forEach((name, kind) -> {
                if (kind == Kind.DIRECTORY) {
                    left.add(TreeView.child(current, name));
                } else {
                    visitor.accept(TreeView.child(current, name), kind);
                }
            });
        }
    }

    /** Takes those files of a directory, and returns their contents by name. */
    private Map<String, byte[]> read(String directory, Predicate<String> names) {
        Map<String, byte[]> files = new TreeMap<>();
        for (String name : list(directory).keySet()) {
            if (names.test(name)) {
                follow(directory, name, taken)
                        .filter(real -> kindOf(real) != Kind.DIRECTORY)
                        .ifPresent(real -> {
                            taken.add(real);
                            files.put(name, tree.read(real));
                        });
            }
        }
        return files;
    }

    /** Where a path leads, as on a disk; empty if nowhere in the tree. The links on its way are added to {@code links}. */
    private Optional<String> follow(String from, String path, Collection<String> links) {
        List<String> left = new ArrayList<>(List.of(path.split("/")));
        String reached = from;
        for (int followed = 0; !left.isEmpty(); ) {
            String name = left.remove(0);
            if (name.isEmpty() || name.equals(".")) {
                continue;
            }
            Kind kind = list(reached).get(name);
            if (name.equals("..") ? reached.equals(".") : kind == null) {
                return Optional.empty();
            } else if (name.equals("..")) {
                reached = parentOf(reached);
            } else if (kind != Kind.LINK) {
                reached = TreeView.child(reached, name);
            } else {
                String link = TreeView.child(reached, name);
                links.add(link);
                String destination = new String(tree.read(link), UTF_8);
                if (destination.startsWith("/") || ++followed > MOST_LINKS) {
                    return Optional.empty();
                }
                left.addAll(0, List.of(destination.split("/")));
            }
        }
        return Optional.of(reached);
    }

    private Map<String, Kind> list(String directory) {
        return listings.computeIfAbsent(directory, tree::list);
    }

    private Kind kindOf(String real) {
        return real.equals(".")
                ? Kind.DIRECTORY
                : list(parentOf(real)).getOrDefault(real.substring(real.lastIndexOf('/') + 1), Kind.FILE);
    }

    private static String parentOf(String path) {
        return path.contains("/") ? path.substring(0, path.lastIndexOf('/')) : ".";
    }
}
