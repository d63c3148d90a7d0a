package dev.waybill.gitstate.internal.git;

import dev.waybill.gitstate.internal.pack.FetchedPack;
import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.Revisions;
import dev.waybill.gitstate.internal.store.Transaction;
import dev.waybill.gitstate.internal.tree.ContentId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.revwalk.RevCommit;
import org.jspecify.annotations.Nullable;

/**
 * The branch's commit graph, as far back as has been needed. The store's own commits are added as they land. Others
 * are fetched only when a question cannot be answered without them, in ever deeper steps, and only their parents,
 * trees' ids, marks and changed paths are kept. Answers are about the mirror's tip, so
 * a commit that a rewrite dropped is never given out.
 *
 * <p>Used by the store's thread alone.
 */
final class History implements Revisions {
    private static final int FIRST_DEPTH = 32;
    private static final int DEPTH_FACTOR = 8;
    private static final int MOST_COMMITS_KEPT = 200_000;

    private static final int MOST_COMMITS_COMPARED_AT_ONCE = 512;

    /** {@code own} tells that the store's committer made it, and so marked every placement that it changed. */
    private record Commit(ObjectId tree, List<ObjectId> parents, String mark, boolean own) {}

    /** The known commits that one commit leads to, nearest first, and whether they are all of its ancestors. */
    private record Ancestry(Set<ObjectId> commits, boolean whole) {}

    private final RemoteBranch remote;
    private final Mirror mirror;
    private final Map<ObjectId, Commit> known = new HashMap<>();
    private final Map<String, ObjectId> byMark = new HashMap<>();
    private final Author committer;
    private final boolean mainLineOnly;

    /** What a commit changed from each of its parents, or from nothing if it has none. */
    private final Map<ObjectId, List<ChangedPaths>> changes = new HashMap<>();
    /** The marks of the last push, which answer most questions without a walk of the graph. */
    private final Map<String, ObjectId> justPushed = new HashMap<>();

    /** By whether the store's own commits were looked into. */
    private final Map<Boolean, MainLine> mainLines = new HashMap<>();

    private @Nullable ObjectId justPushedHead;
    private Ancestry branch = new Ancestry(new HashSet<>(), true);
    private @Nullable ObjectId surveyedTip;

    /** With {@code mainLineOnly}, a merged change is dated by the commit that merged it, so any two answers are in order. */
    History(RemoteBranch remote, Mirror mirror, Author committer, boolean mainLineOnly) {
        this.mainLineOnly = mainLineOnly;
        this.committer = committer;
        this.remote = remote;
        this.mirror = mirror;
    }

    /** Notes that the server accepted a batch. */
    void advance(Batch batch) {
        if (known.size() > MOST_COMMITS_KEPT) {
            known.clear();
            changes.clear();
            mainLines.clear();
            surveyedTip = ObjectId.zeroId();
        }
        justPushed.clear();
        justPushedHead = batch.headId();
        for (GitObject commit : batch.commits()) {
            learn(commit);
            justPushed.put(commit(commit.id()).mark(), commit.id());
        }
        if (Objects.equals(surveyedTip, batch.baseId())) {
            branch.commits().addAll(justPushed.values());
            byMark.putAll(justPushed);
            surveyedTip = justPushedHead;
        }
    }

    /**
     * Walks back as {@code git log -1 -- paths} does. Trees cost far more to fetch than commits, so the store's own
     * commits are judged by the mark alone, unless a rewrite has dropped that.
     */
    @Override
    public Optional<String> lastChange(String mark, List<String> paths) {
        ObjectId pushed = justPushed.get(mark);
        if (pushed != null && Objects.equals(justPushedHead, mirror.tipId())) {
            return Optional.of(pushed.name());
        }
        deepenUntil(() -> mark.equals(Transaction.NO_MARK) || byMark.containsKey(mark));
        ObjectId marked = byMark.get(mark);
        ObjectId tip = Objects.requireNonNull(mirror.tipId());
        ObjectId found = paths.isEmpty() ? marked : walkBack(tip, ChangedPaths.of(paths), marked);
        return Optional.of(Objects.requireNonNullElse(found, tip).name());
    }

    /** Null if the history ends first. */
    private @Nullable ObjectId walkBack(ObjectId tip, ChangedPaths paths, @Nullable ObjectId marked) {
        Predicate<Commit> needsTrees =
                commit -> marked == null || !commit.own() || commit.parents().size() > 1;
        MainLine line = mainLines.compute(marked == null, (unused, old) -> MainLine.from(tip, old));
        ObjectId at = line.firstOfInterest(paths, marked);
        while (!at.equals(marked)) {
            ObjectId id = at;
            deepenUntil(() -> parentsAreKnown(id));
            Commit commit = commit(id);
            int unchangedFrom = 0;
            List<ChangedPaths> changed =
                    needsTrees.test(commit) ? changesOf(id, needsTrees) : List.of(ChangedPaths.NONE);
            if (!changed.isEmpty() && !commit.parents().isEmpty() && parentsAreKnown(id)) {
                line.passed(id, changed.get(0), commit.parents().get(0));
            }
            while (unchangedFrom < changed.size() && changed.get(unchangedFrom).includesAnyOf(paths)) {
                unchangedFrom++;
            }
            if (unchangedFrom == changed.size() || (mainLineOnly && unchangedFrom > 0)) {
                return changed.isEmpty() ? null : id;
            }
            if (commit.parents().isEmpty() || !parentsAreKnown(id)) {
                return null;
            }
            at = commit.parents().get(unchangedFrom);
        }
        return at;
    }

    private boolean parentsAreKnown(ObjectId id) {
        return known.keySet().containsAll(commit(id).parents());
    }

    /** Compares this commit's trees, and those of the next that will be asked about. Empty if the server lacks them. */
    private List<ChangedPaths> changesOf(ObjectId id, Predicate<Commit> needsTrees) {
        if (!changes.containsKey(id)) {
            List<ObjectId> next = ancestry(id).commits().stream()
                    .filter(other ->
                            !changes.containsKey(other) && needsTrees.test(commit(other)) && parentsAreKnown(other))
                    .toList();
            List<ObjectId> nearest = next.subList(0, Math.min(next.size(), MOST_COMMITS_COMPARED_AT_ONCE));
            Set<ObjectId> wanted = new HashSet<>(nearest);
            nearest.forEach(other -> wanted.addAll(commit(other).parents()));
            wanted.remove(mirror.tipId());
            try (FetchedPack pack = new FetchedPack()) {
                remote.fetchTrees(pack, mirror.tip(), wanted);
                nearest.forEach(other -> compare(other, pack));
            }
            boolean more = true;
            for (int depth = FIRST_DEPTH; more && !changes.containsKey(id); depth = deeper(depth)) {
                try (FetchedPack pack = new FetchedPack()) {
                    more = fetch(pack, depth, RemoteBranch.Detail.TREES);
                    next.forEach(other -> compare(other, pack));
                }
                survey();
            }
        }
        return changes.getOrDefault(id, List.of());
    }

    private void compare(ObjectId id, FetchedPack pack) {
        Function<ObjectId, Optional<GitObject>> trees = tree -> pack.has(tree)
                ? Optional.of(pack.get(tree))
                : Optional.of(tree).filter(mirror::has).map(mirror::get);
        Commit commit = commit(id);
        List<Optional<ChangedPaths>> found = commit.parents().isEmpty()
                ? List.of(ChangedPaths.between(trees, null, commit.tree()))
                : commit.parents().stream()
                        .map(parent ->
                                ChangedPaths.between(trees, commit(parent).tree(), commit.tree()))
                        .toList();
        if (found.stream().allMatch(Optional::isPresent)) {
            changes.put(id, found.stream().map(Optional::orElseThrow).toList());
        }
    }

    /** Whether a commit that was made on top of {@code base} is on the branch. */
    boolean landed(ObjectId commit, @Nullable ObjectId base) {
        deepenUntil(() -> branch.commits().contains(commit) || branch.commits().contains(base));
        return branch.commits().contains(commit);
    }

    @Override
    public Optional<Boolean> contains(String revision, String earlier) {
        ObjectId commit = ObjectId.fromString(revision);
        ObjectId other = ObjectId.fromString(earlier);
        deepenUntil(() -> branch.commits().contains(commit));
        if (!branch.commits().contains(commit)) {
            List<ObjectId> twins = twinsOfDroppedTip(commit);
            return twins.isEmpty()
                    ? Optional.empty()
                    : Optional.of(twins.stream()
                            .allMatch(twin -> ancestry(twin).commits().contains(other)));
        }
        deepenUntil(() -> ancestry(commit).commits().contains(other)
                || ancestry(other).commits().contains(commit));
        return Optional.of(ancestry(commit).commits().contains(other));
    }

    @Override
    public Map<ContentId, byte[]> contents(Set<ContentId> wanted) {
        Map<ContentId, byte[]> found = new HashMap<>();
        gather(wanted, mirror::has, mirror::get, found);
        for (RemoteBranch.Detail detail : List.of(RemoteBranch.Detail.SMALL_FILES, RemoteBranch.Detail.FILES)) {
            boolean more = true;
            for (int depth = FIRST_DEPTH; more && found.size() < wanted.size(); depth = deeper(depth)) {
                try (FetchedPack pack = new FetchedPack()) {
                    more = fetch(pack, depth, detail);
                    gather(wanted, detail == RemoteBranch.Detail.FILES ? pack::search : pack::has, pack::get, found);
                }
            }
        }
        return found;
    }

    /**
     * The branch's commits that have the very files of a tip which a rewrite dropped. A squash that changes no file
     * starts no run, so the old tip's run is the only one that they will get.
     */
    private List<ObjectId> twinsOfDroppedTip(ObjectId dropped) {
        Commit tip = known.get(dropped);
        if (tip == null
                || known.values().stream().anyMatch(commit -> commit.parents().contains(dropped))) {
            return List.of();
        }
        return branch.commits().stream()
                .filter(id -> commit(id).tree().equals(tip.tree()))
                .toList();
    }

    private static void gather(
            Set<ContentId> wanted,
            Predicate<ObjectId> has,
            Function<ObjectId, GitObject> get,
            Map<ContentId, byte[]> found) {
        for (ContentId content : wanted) {
            ObjectId id = ObjectId.fromString(content.name());
            if (!found.containsKey(content) && has.test(id)) {
                found.put(content, get.apply(id).bytes());
            }
        }
    }

    private void deepenUntil(BooleanSupplier answered) {
        if (!Objects.equals(surveyedTip, mirror.tipId())) {
            survey();
        }
        boolean more = true;
        for (int depth = FIRST_DEPTH; more && !branch.whole() && !answered.getAsBoolean(); depth = deeper(depth)) {
            try (FetchedPack pack = FetchedPack.ofCommits()) {
                more = fetch(pack, depth, RemoteBranch.Detail.COMMITS);
            }
            survey();
        }
    }

    private static int deeper(int depth) {
        return Math.multiplyExact(depth, DEPTH_FACTOR);
    }

    /** Returns whether a deeper fetch would bring more. */
    private boolean fetch(FetchedPack pack, int depth, RemoteBranch.Detail detail) {
        // The mirror may lack the tip's large files, so the server must not take them to be here.
        GitObject had = detail == RemoteBranch.Detail.FILES ? null : mirror.tip();
        ObjectId remoteTip = remote.fetch(pack, had, depth, detail);
        boolean more = false;
        Set<ObjectId> seen = new HashSet<>();
        Deque<ObjectId> queue = new ArrayDeque<>(Stream.ofNullable(remoteTip).toList());
        while (!queue.isEmpty()) {
            ObjectId id = queue.pop();
            if (!seen.add(id)) {
                continue;
            }
            if (id.equals(mirror.tipId())) {
                learn(mirror.get(id));
            } else if (pack.has(id)) {
                learn(pack.get(id));
            } else {
                more = true;
                continue;
            }
            queue.addAll(commit(id).parents());
        }
        // A server that is itself shallow sends fewer commits than were asked for.
        return more && seen.size() > depth;
    }

    private void learn(GitObject commit) {
        known.computeIfAbsent(commit.id(), unused -> {
            RevCommit parsed = RevCommit.parse(commit.bytes());
            PersonIdent by = parsed.getCommitterIdent();
            return new Commit(
                    commit.tree(),
                    Stream.of(parsed.getParents()).map(RevCommit::copy).toList(),
                    CommitHeader.markOf(commit.bytes()),
                    by != null
                            && by.getName().equals(committer.name().strip())
                            && by.getEmailAddress().equals(committer.email().strip()));
        });
    }

    private void survey() {
        GitObject tip = mirror.tip();
        if (tip != null) {
            learn(tip);
        }
        surveyedTip = mirror.tipId();
        branch = ancestry(surveyedTip);
        byMark.clear();
        branch.commits().forEach(id -> byMark.put(commit(id).mark(), id));
    }

    private Ancestry ancestry(@Nullable ObjectId start) {
        Set<ObjectId> commits = new LinkedHashSet<>();
        boolean whole = true;
        Deque<ObjectId> queue = new ArrayDeque<>(Stream.ofNullable(start).toList());
        while (!queue.isEmpty()) {
            ObjectId id = queue.pop();
            if (!known.containsKey(id)) {
                whole = false;
            } else if (commits.add(id)) {
                queue.addAll(commit(id).parents());
            }
        }
        return new Ancestry(commits, whole);
    }

    private Commit commit(ObjectId id) {
        return Objects.requireNonNull(known.get(id));
    }
}
