package dev.waybill.gitstate.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.tree.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheBuilder;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.junit.jupiter.api.Test;

class GitDraftTest {
    /** Names on both sides of '/' in byte order, where a directory and a file of one name sort differently. */
    private static final List<String> NAMES = List.of("a", "a-b", "a.b", "a0", "b", "é", "\uD83D\uDE00", "\uFF5E");

    private final Map<ObjectId, GitObject> objects = new HashMap<>();
    private final List<GitObject> read = new ArrayList<>();

    private GitDraft draft(ObjectId tree) {
        return new GitDraft(
                id -> {
                    read.add(objects.get(id));
                    return objects.get(id);
                },
                tree);
    }

    private ObjectId write(GitDraft draft) {
        return draft.write(object -> objects.put(object.id(), object));
    }

    @Test
    void anySequenceOfEditsGivesTheTreeThatJGitBuildsFromScratch() throws IOException {
        Random random = new Random(3);
        Map<String, String> model = new TreeMap<>();
        ObjectId tree = null;
        for (int commit = 0; commit < 400; commit++) {
            GitDraft draft = draft(tree);
            FileTree.Listing before = draft.listing("a");
            List<GitTree.Entry> old = draft.list("a");
            for (int edit = random.nextInt(12); edit >= 0; edit--) {
                String path = random.ints(1 + random.nextInt(3), 0, NAMES.size())
                        .mapToObj(NAMES::get)
                        .collect(Collectors.joining("/"));
                String text = "v" + random.nextInt(3);
                if (random.nextInt(5) < 2 && !model.isEmpty()) {
                    String victim = List.copyOf(model.keySet()).get(random.nextInt(model.size()));
                    draft.remove(victim);
                    model.remove(victim);
                } else if (model.keySet().stream()
                        .anyMatch(other -> other.startsWith(path + "/") || path.startsWith(other + "/"))) {
                    assertThatThrownBy(() -> draft.put(path, text.getBytes(UTF_8)))
                            .isInstanceOf(DeliveryRefusedException.class);
                } else {
                    draft.put(path, text.getBytes(UTF_8));
                    model.put(path, text);
                }
            }
            assertThat(draft.filesUnder("")).containsOnlyKeys(model.keySet());
            List<GitTree.Entry> now = draft.list("a");
            assertThat(Set.copyOf(draft.listing("a").without(before))).isEqualTo(difference(now, old));
            assertThat(Set.copyOf(before.without(draft.listing("a")))).isEqualTo(difference(old, now));
            tree = write(draft);
            assertThat(tree).isEqualTo(fromScratch(model));
        }
    }

    private static Set<GitTree.Entry> difference(List<GitTree.Entry> all, List<GitTree.Entry> less) {
        return all.stream().filter(entry -> !less.contains(entry)).collect(Collectors.toSet());
    }

    private static ObjectId fromScratch(Map<String, String> files) throws IOException {
        try (ObjectInserter ids = new ObjectInserter.Formatter() {
            @Override
            public ObjectId insert(int type, long length, InputStream in) throws IOException {
                return idFor(type, length, in);
            }
        }) {
            DirCache index = DirCache.newInCore();
            DirCacheBuilder builder = index.builder();
            files.forEach((path, text) -> {
                DirCacheEntry entry = new DirCacheEntry(path);
                entry.setFileMode(FileMode.REGULAR_FILE);
                entry.setObjectId(ids.idFor(Constants.OBJ_BLOB, text.getBytes(UTF_8)));
                builder.add(entry);
            });
            builder.finish();
            return index.writeTree(ids);
        }
    }

    @Test
    void anEditReadsAndWritesOnlyItsOwnPath() {
        GitDraft large = draft(null);
        IntStream.range(0, 1000)
                .forEach(i -> large.put(i / 100 + "/" + i / 10 + "/" + i, ("file " + i).getBytes(UTF_8)));
        GitDraft draft = draft(write(large));
        List<GitObject> written = new ArrayList<>();

        draft.put("4/45/456", new byte[1]);
        draft.write(written::add);

        assertThat(read).hasSize(3);
        assertThat(written).hasSize(4);
    }
}
