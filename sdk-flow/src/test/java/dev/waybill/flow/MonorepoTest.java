package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.terraform.ModulePipeline;
import dev.waybill.testkit.GitRemote;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheBuilder;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A store beside 300 MiB of others' files, and broken links. Runs are simulated. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class MonorepoTest {

    private final World world = World.scripted(run -> {
        boolean bad = run.files().paths().stream().anyMatch(path -> path.contains("__bad."));
        return bad ? RunScript.planError("Not on offer") : World.echo(run);
    });

    /** No workspace watches it, since the fake would hold all of it in memory. */
    private final GitRemote monorepo = GitRemote.create();

    private final GitStateStore store = GitStateStore.builder(monorepo.url()).build();

    @BeforeEach
    void fill() throws IOException {
        try (Repository repository =
                        FileRepositoryBuilder.create(monorepo.directory().toFile());
                ObjectInserter objects = repository.newObjectInserter()) {
            DirCache index = DirCache.newInCore();
            DirCacheBuilder tree = index.builder();
            ObjectId image = objects.insert(Constants.OBJ_BLOB, new byte[2 << 20]);
            for (int i = 0; i < 150; i++) {
                tree.add(entry("assets/" + i + ".img", FileMode.REGULAR_FILE, image));
            }
            ObjectId nowhere = objects.insert(Constants.OBJ_BLOB, "nowhere".getBytes(UTF_8));
            tree.add(entry("tools/Makefile", FileMode.SYMLINK, nowhere));
            tree.add(entry("modules/broken/main.tf", FileMode.SYMLINK, nowhere));
            tree.add(entry("policies", FileMode.GITLINK, ObjectId.fromString("1".repeat(40))));
            tree.finish();
            CommitBuilder commit = new CommitBuilder();
            commit.setTreeId(index.writeTree(objects));
            commit.setAuthor(new PersonIdent("Test", ""));
            commit.setCommitter(commit.getAuthor());
            ObjectId id = objects.insert(commit);
            objects.flush();
            monorepo.setBranch("main", id.name());
        }
        monorepo.commit("Add", "README.md", "Everything");
        monorepo.commit(
                "Add",
                "modules/database/main.tf",
                World.MODULE + "locals { a = filemd5(\"${path.module}/../../assets/7.img\") }");
    }

    @AfterEach
    void close() {
        store.close();
        monorepo.close();
        world.close();
    }

    @Test
    void aCheckIsGivenWhatItsRootReads() throws IOException {
        Flow flow = flow(World.database().build(), FilepathMode.NONE).build();

        expect(RequestPhase.PREVIEWED, flow.preview(request("a", "small")));

        ConfigurationVersion upload = world.tfe.configurationVersions().list(world.workspace).stream()
                .filter(ConfigurationVersion::speculative)
                .findFirst()
                .orElseThrow();
        try (InputStream archive =
                new GZIPInputStream(world.tfe.configurationVersions().download(upload.id()))) {
            String tar = new String(archive.readAllBytes(), ISO_8859_1);

            assertThat(tar.length()).as("the one image that the module names").isBetween(2 << 20, 3 << 20);
            assertThat(tar.contains("modules/database/main.tf")).isTrue();
        }
    }

    @Test
    void aRunnerThatAppliesIsNeverGivenAPart() {
        Flow flow = flow(World.database().build(), FilepathMode.NESTED_BY_METADATA)
                .runner(Runner.workspacePerRequest(world.tfe, "acme"))
                .build();

        assertThat(expect(RequestPhase.FAILED, flow.apply(request("a", "small")))
                        .message())
                .contains("268435456 bytes", "whole store");
        assertThat(store.placements()).isEmpty();
    }

    @Test
    void aRequestThatReadsWhatCannotBeHadIsRefusedAlone() {
        Pipeline pipeline = sdk -> (sdk.objectName().equals("linked")
                        ? ModulePipeline.builder("../modules/broken")
                        : World.database().secretInput("password", "spec.password"))
                .build()
                .run(sdk);
        Flow.Builder flow = flow(pipeline, FilepathMode.NONE).secrets(reference -> Optional.of(Secret.of("hunter2")));

        List<RequestStatus> statuses = World.together(
                flow,
                List.of(
                        Intent.preview(request("greedy", "../assets")),
                        Intent.preview(request("linked", "small")),
                        Intent.preview(request("bad", "small")),
                        Intent.preview(request("good", "small")),
                        Intent.preview(request("submodule", "../policies/prod"))));

        assertThat(expect(RequestPhase.REFUSED, statuses.get(0)).message())
                .contains("268435456 bytes", "narrower paths");
        assertThat(expect(RequestPhase.REFUSED, statuses.get(1)).message()).contains("modules/broken/main.tf");
        assertThat(expect(RequestPhase.REFUSED, statuses.get(2)).message()).contains("Not on offer");
        expect(RequestPhase.PREVIEWED, statuses.get(3));
        assertThat(expect(RequestPhase.REFUSED, statuses.get(4)).message()).contains("'policies' is a submodule");
        assertThat(world.variables()).isEmpty();
    }

    private Flow.Builder flow(Pipeline pipeline, FilepathMode mode) {
        return world.flow(pipeline).dispatcher(World.dispatcher(store, mode)).pollInterval(Duration.ofMillis(40));
    }

    private static DirCacheEntry entry(String path, FileMode mode, ObjectId id) {
        DirCacheEntry entry = new DirCacheEntry(path);
        entry.setFileMode(mode);
        entry.setObjectId(id);
        return entry;
    }
}
