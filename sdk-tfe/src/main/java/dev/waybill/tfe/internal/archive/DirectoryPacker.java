package dev.waybill.tfe.internal.archive;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Walks a configuration's directory in name order, and decides what becomes of each entry. */
public final class DirectoryPacker {
    private final Path root;
    private final boolean outsideLinks;
    private final Tarball tarball;
    private final IgnoreRules rules;
    private final Deque<Path> ancestors = new ArrayDeque<>();

    public DirectoryPacker(Path directory, boolean outsideLinks, Tarball tarball) throws IOException {
        this.root = directory.toRealPath();
        this.outsideLinks = outsideLinks;
        this.tarball = tarball;
        this.rules = IgnoreRules.read(root);
    }

    public void pack() throws IOException {
        packChildren(root, "");
    }

    private void packChildren(Path directory, String prefix) throws IOException {
        if (ancestors.contains(directory)) {
            throw new InvalidInputException("The link " + Text.quote(prefix) + " in " + root
                    + " leads back to a folder that holds it. Remove or ignore it.");
        }
        ancestors.push(directory);
        List<Path> children;
        try (Stream<Path> listing = Files.list(directory)) {
            children = listing.sorted().toList();
        }
        for (Path child : children) {
            packEntry(child, prefix + child.getFileName());
        }
        ancestors.pop();
    }

    /** Sockets, pipes and devices match no branch and are skipped. */
    private void packEntry(Path path, String name) throws IOException {
        BasicFileAttributes kind = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (kind.isDirectory()) {
            if (!rules.excludes(name) && !rules.excludes(name + "/")) {
                tarball.addDirectory(name, path);
            }
            // A later rule can bring back a file from an excluded folder.
            if (!rules.excludesAllUnder(name + "/")) {
                packChildren(path, name + "/");
            }
        } else if (kind.isRegularFile() && !rules.excludes(name)) {
            tarball.addFile(name, path);
        } else if (kind.isSymbolicLink() && !rules.excludes(name)) {
            packLink(path, name);
        }
    }

    private void packLink(Path link, String name) throws IOException {
        Path target = Files.readSymbolicLink(link);
        if (staysInside(link, name, target)) {
            tarball.addLink(name, target.toString().replace(link.getFileSystem().getSeparator(), "/"));
        } else if (outsideLinks || (Files.exists(link) && link.toRealPath().startsWith(root))) {
            packEntry(link.toRealPath(), name);
        } else if (!(Files.isDirectory(link) && rules.excludesAllUnder(name + "/"))) {
            throw new InvalidInputException("The link " + Text.quote(name) + " in " + root + " points outside it, to "
                    + Text.quote(target.toString())
                    + ". Remove it, name it in .terraformignore, or choose followingOutsideLinks.");
        }
    }

    /** Whether the link will mean the same once unpacked elsewhere: by its text, and by where it really leads. */
    private boolean staysInside(Path link, String name, Path target) throws IOException {
        Path byText = root.getFileSystem().getPath(name).resolveSibling(target).normalize();
        if (target.isAbsolute() || byText.startsWith("..")) {
            return false;
        }
        if (!Files.exists(link)) {
            return link.startsWith(root);
        }
        // The two differ where the link, or a step of its way, is in a folder that is packed as a copy.
        Path real = link.toRealPath();
        return real.startsWith(root)
                && Files.exists(root.resolve(byText))
                && root.resolve(byText).toRealPath().equals(real);
    }
}
