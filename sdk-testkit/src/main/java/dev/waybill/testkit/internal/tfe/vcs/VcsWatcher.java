package dev.waybill.testkit.internal.tfe.vcs;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import dev.waybill.testkit.internal.tfe.frame.Glob;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.runs.ConfigurationVersion;
import dev.waybill.testkit.internal.tfe.runs.ConfigurationVersions;
import dev.waybill.testkit.internal.tfe.runs.Runs;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns pushes into runs. It polls where the real server gets webhooks, so all between two looks is one push. */
public final class VcsWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(VcsWatcher.class);

    private final World world;
    private final ConfigurationVersions configurations;
    private final Runs runs;
    private final Map<String, GitMirror> mirrors = new ConcurrentHashMap<>();

    /** Orders the looks. Taken before the world's lock, never under it. */
    private final Object polling = new Object();

    private final Map<Resource, Seen> watched = new LinkedHashMap<>();

    public VcsWatcher(World world, ConfigurationVersions configurations, Runs runs) {
        this.world = world;
        this.configurations = configurations;
        this.runs = runs;
    }

    public void connect(String identifier, URI url) {
        synchronized (polling) {
            if (mirrors.containsKey(identifier)) {
                throw new InvalidInputException("A repository is already connected as " + Text.quote(identifier)
                        + ". Choose another identifier.");
            }
            mirrors.put(identifier, new GitMirror(url));
            try {
                poll(identifier);
            } catch (WaybillException e) {
                requireNonNull(mirrors.remove(identifier)).close();
                throw e;
            }
        }
        if (!world.settings.watchInterval().isZero()) {
            world.repeat(world.settings.watchInterval(), () -> poll(identifier));
        }
    }

    /** Starts afresh with a workspace whose repository or branch has changed. */
    public void watch(Resource workspace) {
        watched.remove(workspace);
        if (!identifier(workspace).isEmpty()) {
            watched.put(workspace, new Seen());
            catchUp(workspace);
        }
    }

    /** Sees the pushes made so far, so that a request which follows one in a test also follows it here. */
    public void catchUp(Resource workspace) {
        String identifier = identifier(workspace);
        if (mirrors.containsKey(identifier)) {
            try {
                world.unlocked(() -> {
                    poll(identifier);
                    return true;
                });
            } catch (WaybillException e) {
                LOG.warn("{}", e.getMessage());
            }
        }
    }

    public void poll() {
        mirrors.keySet().forEach(this::poll);
    }

    public void close() {
        mirrors.values().forEach(GitMirror::close);
    }

    private void poll(String identifier) {
        synchronized (polling) {
            GitMirror mirror = requireNonNull(mirrors.get(identifier));
            GitMirror.Refs refs = mirror.fetch();
            world.update(() -> {
                watched.keySet().removeIf(Resource::isDeleted);
                Map<String, Archive> archives = new HashMap<>();
                watched.forEach((workspace, seen) -> {
                    if (identifier(workspace).equals(identifier)) {
                        try {
                            new Look(workspace, seen, mirror, refs, archives).take();
                        } catch (IOException e) {
                            throw new WaybillException(
                                    "FakeTfe cannot read a commit of " + mirror.url() + ": " + e.getMessage(), e);
                        }
                    }
                });
            });
        }
    }

    private static String identifier(Resource workspace) {
        return workspace.nested("vcs-repo").text("identifier");
    }

    /** Whether any of the changed paths is one that the workspace's settings care about. */
    private static boolean isTriggered(Resource workspace, List<String> paths) {
        List<String> patterns = workspace.strings("trigger-patterns");
        if (!patterns.isEmpty()) {
            return patterns.stream()
                    .map(pattern -> pattern.replaceFirst("^/", "").replaceFirst("/$", "/**"))
                    .anyMatch(pattern -> paths.stream().anyMatch(path -> Glob.matches(pattern, path)));
        }
        return Stream.concat(
                        Stream.of(workspace.text("working-directory")), workspace.strings("trigger-prefixes").stream())
                .map(Archive::prefix)
                .anyMatch(prefix -> paths.stream().anyMatch(path -> path.startsWith(prefix)));
    }

    /** What a workspace has already seen of its repository. */
    private static final class Seen {
        String head = "";
        Map<String, String> tags = Map.of();
    }

    /** One workspace's look at one state of the repository. */
    private final class Look {
        private final Resource workspace;
        private final Seen seen;
        private final GitMirror mirror;
        private final GitMirror.Refs refs;
        private final Map<String, Archive> archives;
        private final String branch;

        Look(Resource workspace, Seen seen, GitMirror mirror, GitMirror.Refs refs, Map<String, Archive> archives) {
            this.workspace = workspace;
            this.seen = seen;
            this.mirror = mirror;
            this.refs = refs;
            this.archives = archives;
            String chosen = workspace.nested("vcs-repo").text("branch");
            this.branch = chosen.isEmpty() ? refs.defaultBranch() : chosen;
        }

        void take() throws IOException {
            String before = seen.head;
            Map<String, String> knownTags = seen.tags;
            String head = refs.branches().getOrDefault(branch, before);
            seen.head = head;
            seen.tags = refs.tags();
            boolean acceptsPushes = workspace.flag("queue-all-runs")
                    || !workspace.children(Run.TYPE).isEmpty();
            String tagsRegex = workspace.nested("vcs-repo").text("tags-regex");

            if (before.isEmpty()) {
                if (!head.isEmpty()) {
                    ingress(head, null, acceptsPushes ? "inconclusive" : null);
                }
            } else if (acceptsPushes && !tagsRegex.isEmpty()) {
                for (Map.Entry<String, String> tag : refs.tags().entrySet()) {
                    if (!tag.getValue().equals(knownTags.get(tag.getKey()))
                            && Pattern.compile(tagsRegex).matcher(tag.getKey()).find()) {
                        ingress(tag.getValue(), tag.getKey(), "git_tag");
                    }
                }
            } else if (acceptsPushes
                    && !head.equals(before)
                    && Run.of(workspace)
                            .noneMatch(run -> run.commit().text("commit-sha").equals(head))) {
                if (!workspace.flag("file-triggers-enabled")) {
                    ingress(head, null, "disabled");
                } else if (isTriggered(workspace, mirror.changedPaths(before, head))) {
                    ingress(head, null, "matched");
                }
            }
        }

        /** Takes the commit's files, and queues a run if there is a reason for one. */
        private void ingress(String id, @Nullable String tag, @Nullable String reason) throws IOException {
            GitMirror.Commit commit = mirror.commit(id);
            Archive archive = archives.get(commit.sha());
            if (archive == null) {
                archive = mirror.archive(commit.sha());
                archives.put(commit.sha(), archive);
            }
            ConfigurationVersion version = configurations.ingress(
                    workspace,
                    archive,
                    object(
                            "branch",
                            branch,
                            "tag",
                            tag,
                            "identifier",
                            identifier(workspace),
                            "clone-url",
                            mirror.url(),
                            "commit-sha",
                            commit.sha(),
                            "commit-message",
                            commit.message(),
                            "commit-url",
                            mirror.url().replaceFirst("(\\.git)?/?$", "") + "/commit/" + commit.sha(),
                            "is-pull-request",
                            false,
                            "on-default-branch",
                            branch.equals(refs.defaultBranch()),
                            "sender-username",
                            commit.author()));
            if (reason != null) {
                runs.queuePushed(version, commit.message(), reason);
            }
        }
    }
}
