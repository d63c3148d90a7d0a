package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.internal.Accessor;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitRemote;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BucketStoreTest {
    @AutoClose
    private final TestBucket bucket = new TestBucket();

    @Test
    void resultsNameNoCommitAndStoreNamesItsSuccessor() {
        Delivery delivery = Samples.dispatcher(bucket.open()).deliver(work("assets", "mobile", "a.tf", "x"));

        assertThat(delivery.commits()).isEmpty();
        assertThat(delivery.placements().get(0).commit()).isEmpty();
        assertThat(delivery.placements().get(0).files()).containsExactly(bucket.path + "/mobile/a.tf");
        assertThatThrownBy(delivery.placements().get(0)::store)
                .isInstanceOf(WaybillException.class)
                .hasMessageContaining("stateStore()");
        assertThatThrownBy(delivery.changes().get(0)::store).hasMessageContaining("stateStore()");
    }

    @Test
    void aFileThatSomeoneDeletedStillBelongsToItsOwner() {
        Dispatcher dispatcher = Samples.dispatcher(bucket.open());
        dispatcher.deliver(work("assets", "mobile", "a.tf", "x"));
        bucket.delete("mobile/a.tf");

        assertThatThrownBy(() -> dispatcher.deliver(work("logs", "mobile", "a.tf", "y")))
                .hasMessageContaining(id("assets").toString());
    }

    @Test
    void aFileTakesItsDirectorysNameWhereTheServerHasOnlyKeys() {
        MemoryS3 keysOnly = new MemoryS3();
        Dispatcher dispatcher = Samples.dispatcher(bucket.open(bucket.builder().client(keysOnly)));
        dispatcher.deliver(work("assets", "mobile", "a/below.tf", "x"));

        dispatcher.deliver(work("assets", "mobile", "a", "x"));

        assertThat(keysOnly.objects())
                .containsKey(bucket.path + "/mobile/a")
                .doesNotContainKey(bucket.path + "/mobile/a/below.tf");
    }

    @Test
    void anEmptiedDirectoryIsInAFilesWayUntilItsKeyIsDeleted() {
        Dispatcher dispatcher = Samples.dispatcher(bucket.open());
        dispatcher.deliver(work("assets", "mobile", "a/b/below.tf", "x"));
        dispatcher.withdraw(id("assets"));
        Work file = work("assets", "mobile", "a", "x");

        assertThatThrownBy(() -> dispatcher.preview(file)).hasMessageContaining("delete the directory's key");
        bucket.delete("mobile/a/b/");
        bucket.delete("mobile/a/");
        dispatcher.deliver(file);

        assertThat(bucket.content()).containsOnlyKeys("mobile/a");
    }

    @Test
    void aDestinationGoesOnlyToAStoreOfItsKind() {
        BucketStateStore store = bucket.open();
        Destination.Builder named = Samples.team("mobile").stateStore("default");
        Work work = work("assets", "mobile", "a.tf", "x");

        assertThatThrownBy(() -> Samples.dispatcher(store, named).deliver(work))
                .hasMessageContaining("no store for destination");
        Samples.dispatcher(store, named.stateStoreKind("BucketStateStore")).deliver(work);

        assertThat(bucket.content()).containsOnlyKeys("mobile/a.tf");
    }

    @Test
    void aRequestMovesFromGitToABucket() {
        try (GitRemote remote = GitRemote.create();
                GitStateStore git = GitStateStore.builder(remote.url()).build()) {
            Dispatcher dispatcher = Dispatcher.builder()
                    .scheduler(Scheduler.of(List.of(
                            Samples.team("mobile").build(),
                            Samples.team("web").stateStore("edge").build())))
                    .store(git)
                    .store("edge", bucket.open())
                    .build();
            dispatcher.deliver(work("assets", "mobile", "a.tf", "x"));

            dispatcher.deliver(work("assets", "web", "a.tf", "x"), Samples.MOVE);

            assertThat(Samples.content(remote)).isEmpty();
            assertThat(bucket.content()).containsOnlyKeys("web/a.tf");
        }
    }

    @Test
    void failuresNameTheirCauseAndNoSecret() {
        BucketStateStore wrongKey =
                bucket.open(bucket.builder().credentials(bucket.keyId, Secret.of("not-the-secret")));
        BucketStateStore absent = bucket.open(BucketStateStore.builder("no-such-bucket")
                .endpoint(bucket.endpoint)
                .credentials(bucket.keyId, bucket.secret));

        assertThatThrownBy(wrongKey::placements)
                .isInstanceOfSatisfying(
                        GitException.class, e -> assertThat(e.reason()).isEqualTo(GitException.Reason.AUTHENTICATION))
                .hasMessageNotContaining("not-the-secret");
        assertThatThrownBy(() -> Samples.dispatcher(absent).deliver(work("assets", "mobile", "a.tf", "x")))
                .isInstanceOfSatisfying(
                        GitException.class,
                        e -> assertThat(e.reason()).isEqualTo(GitException.Reason.REPOSITORY_NOT_FOUND));
    }

    @Test
    void aManifestAndItsMountedSecretOpenTheStore(@TempDir Path folder) {
        FileSet.builder()
                .add("store.yaml", """
                        \uFEFFapiVersion: platform.kratix.io/v1alpha1
                        kind: BucketStateStore
                        metadata: {name: default}
                        spec: {bucketName: %s, endpoint: "%s", insecure: true, path: /%s/, secretRef: {name: keys}}
                        """.formatted(bucket.name, bucket.endpoint.getAuthority(), bucket.path)
                        .replace("\n", "\r\n"))
                .add("keys/accessKeyID", bucket.keyId + "\n")
                .add("keys/secretAccessKey", bucket.secret.reveal() + "\n")
                .build()
                .writeTo(folder);
        BucketStateStoreManifest manifest =
                BucketStateStoreManifest.readAll(folder.resolve("store.yaml")).get(0);

        Samples.dispatcher(bucket.open(manifest.storeBuilder(folder.resolve("keys"))))
                .deliver(work("assets", "mobile", "a.tf", "x"));

        assertThat(bucket.content()).containsOnlyKeys("mobile/a.tf");
        assertThatThrownBy(() -> manifest.storeBuilder(Map.of("accessKeyID", Secret.of("id"))))
                .hasMessageContaining("secretAccessKey");
    }

    @Test
    void aCheckoutOfAPartFetchesNoOtherObject(@TempDir Path folder) {
        bucket.put("app/main.tf", "wanted");
        bucket.put("app.img", "unwanted");
        List<String> fetched = new CopyOnWriteArrayList<>();
        BucketStateStore store = bucket.open(bucket.through(request -> {
            request.getValueForField("Key", String.class).ifPresent(fetched::add);
            return request;
        }));

        Accessor.API.checkOut(
                store,
                tree -> {
                    assertThat(tree.list(bucket.path))
                            .isEqualTo(Map.of("app", TreeView.Kind.DIRECTORY, "app.img", TreeView.Kind.FILE));
                    assertThat(tree.list(bucket.path + "/app")).isEqualTo(Map.of("main.tf", TreeView.Kind.FILE));
                    return new TreeView.Part(Set.of(bucket.path + "/app/main.tf"), "");
                },
                Source.Target.of(folder));

        assertThat(folder.resolve(bucket.path + "/app/main.tf")).hasContent("wanted");
        assertThat(fetched).noneMatch(key -> key.endsWith(".img"));
    }
}
