package dev.waybill.testkit.internal.tfe.vcs;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.WaybillException;
import dev.waybill.testkit.internal.git.ScratchRepository;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import dev.waybill.testkit.internal.tfe.archive.Tar;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.transport.FetchResult;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.UsernamePasswordCredentialsProvider;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;

/** A temporary copy of a connected repository. Reading commits is safe while another thread fetches. */
final class GitMirror implements AutoCloseable {
    private static final int TIMEOUT_SECONDS = 20;
    private static final List<RefSpec> EVERYTHING =
            List.of(new RefSpec("+refs/heads/*:refs/mirror/heads/*"), new RefSpec("+refs/tags/*:refs/mirror/tags/*"));

    private final URIish remote;
    private final String[] credentials;
    private final ScratchRepository copy;

    /** What the remote had at one moment: the ids of its branches and tags, by short name. */
    record Refs(Map<String, String> branches, Map<String, String> tags, String defaultBranch) {}

    /** A commit's id and what is told of it. */
    record Commit(String sha, String message, String author) {}

    GitMirror(URI url) {
        credentials = Objects.toString(url.getUserInfo(), "").split(":", 2);
        try {
            remote = new URIish(url.toString()).setUser(null).setPass(null);
        } catch (URISyntaxException e) {
            // The cause would repeat the URL, credentials and all.
            throw new InvalidInputException(
                    "The repository's URL is not one that Git reads. Give a file: or HTTP URL.");
        }
        copy = ScratchRepository.create("fake-tfe-");
    }

    /** Without credentials. */
    String url() {
        return remote.toString();
    }

    Refs fetch() {
        try (Transport transport = Transport.open(copy.jgit(), remote)) {
            transport.setTimeout(TIMEOUT_SECONDS);
            transport.setRemoveDeletedRefs(true);
            if (!credentials[0].isEmpty()) {
                transport.setCredentialsProvider(new UsernamePasswordCredentialsProvider(
                        credentials[0], credentials.length > 1 ? credentials[1] : ""));
            }
            FetchResult result = transport.fetch(NullProgressMonitor.INSTANCE, EVERYTHING);
            Map<String, String> branches = under(result, Constants.R_HEADS);
            Ref head = result.getAdvertisedRef(Constants.HEAD);
            String fallback = branches.containsKey("main")
                    ? "main"
                    : branches.keySet().stream().findFirst().orElse("main");
            return new Refs(
                    branches,
                    under(result, Constants.R_TAGS),
                    head != null && head.isSymbolic() && head.getObjectId() != null
                            ? head.getTarget().getName().substring(Constants.R_HEADS.length())
                            : fallback);
        } catch (IOException e) {
            throw new WaybillException("FakeTfe cannot read the repository " + url() + ": " + e.getMessage(), e);
        }
    }

    /** The commit that an id, or the tag with that id, stands for. */
    Commit commit(String id) throws IOException {
        RevCommit commit = parse(id);
        return new Commit(
                commit.name(),
                commit.getFullMessage().strip(),
                commit.getAuthorIdent().getName());
    }

    List<String> changedPaths(String from, String to) throws IOException {
        try (TreeWalk walk = walk(from, to)) {
            walk.setFilter(TreeFilter.ANY_DIFF);
            return DiffEntry.scan(walk).stream()
                    .map(diff ->
                            diff.getChangeType() == DiffEntry.ChangeType.DELETE ? diff.getOldPath() : diff.getNewPath())
                    .toList();
        }
    }

    Archive archive(String sha) throws IOException {
        List<Tar.Entry> entries = new ArrayList<>();
        try (TreeWalk walk = walk(sha)) {
            while (walk.next()) {
                int mode = walk.getRawMode(0);
                if (!FileMode.GITLINK.equals(mode)) {
                    Tar.Kind kind = FileMode.SYMLINK.equals(mode)
                            ? Tar.Kind.LINK
                            : FileMode.EXECUTABLE_FILE.equals(mode) ? Tar.Kind.EXECUTABLE : Tar.Kind.FILE;
                    entries.add(new Tar.Entry(
                            walk.getPathString(),
                            kind,
                            walk.getObjectReader().open(walk.getObjectId(0)).getBytes(Integer.MAX_VALUE)));
                }
            }
        }
        return Archive.of(entries);
    }

    @Override
    public void close() {
        copy.close();
    }

    private TreeWalk walk(String... commits) throws IOException {
        TreeWalk walk = new TreeWalk(copy.jgit());
        walk.setRecursive(true);
        for (String sha : commits) {
            walk.addTree(parse(sha).getTree());
        }
        return walk;
    }

    private RevCommit parse(String id) throws IOException {
        try (RevWalk walk = new RevWalk(copy.jgit())) {
            return walk.parseCommit(ObjectId.fromString(id));
        }
    }

    private static Map<String, String> under(FetchResult result, String prefix) {
        Map<String, String> refs = new TreeMap<>();
        result.getAdvertisedRefs().stream()
                .filter(ref -> ref.getName().startsWith(prefix) && ref.getObjectId() != null)
                .forEach(ref -> refs.put(
                        ref.getName().substring(prefix.length()),
                        ref.getObjectId().name()));
        return refs;
    }
}
