package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.WorkspaceScene.app;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Two syncs of one object at once. */
class SharedStoreTest {
    @RegisterExtension
    final WorkspaceScene scene = new WorkspaceScene();

    @Test
    void aFileStaysLockedAgainstOtherProcessesAfterThisOneWasRefusedIt(@TempDir Path folder) {
        FileStore store = new FileStore(folder.resolve("app.json"));

        Optional<Integer> rival = store.alone(() -> {
            assertThat(store.alone(() -> "entered")).isEmpty();
            assertThat(new FileStore(folder.resolve("db.json")).alone(() -> "entered"))
                    .isPresent();
            return Rival.tryFor(folder.resolve("app.json.lock"));
        });

        assertThat(rival).contains(Rival.REFUSED);
    }

    @Test
    void withAStoreOfTheUsersOwnTheSecondWaitsAndMustPlanAgain() throws Exception {
        scene.createConfigured(app());
        WorkspaceSpec spec = app().requestRun(RunRequest.plan("once")).build();
        CompletableFuture<Void> aboutToAct = new CompletableFuture<>();
        CompletableFuture<Void> mayAct = new CompletableFuture<>();
        SyncPlan first = scene.sync.plan(spec, ownStore(() -> {
            aboutToAct.complete(null);
            mayAct.join();
        }));
        CompletableFuture<SyncResult> applied = CompletableFuture.supplyAsync(first::apply);
        aboutToAct.join();

        FutureTask<SyncResult> second = new FutureTask<>(scene.sync.plan(spec, ownStore(() -> {}))::apply);
        Thread thread = new Thread(second);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
            LockSupport.parkNanos(1_000_000);
        }
        mayAct.complete(null);
        applied.join();

        assertThatThrownBy(second::get).hasMessageContaining("Plan again");
        assertThat(scene.fake.requests("POST", "/runs")).hasSize(1);
    }

    private SyncStore ownStore(Runnable afterSaving) {
        return new SyncStore() {
            @Override
            public SyncState load() {
                return scene.store.load();
            }

            @Override
            public void save(SyncState state) {
                scene.store.save(state);
                afterSaving.run();
            }
        };
    }

    static final class Rival {
        static final int REFUSED = 7;

        private Rival() {}

        static int tryFor(Path lock) {
            try {
                return new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-cp",
                                System.getProperty("java.class.path")
                                        + File.pathSeparator
                                        + System.getProperty("jdk.module.path", ""),
                                Rival.class.getName(),
                                lock.toString())
                        .start()
                        .waitFor();
            } catch (IOException | InterruptedException e) {
                throw new AssertionError(e);
            }
        }

        public static void main(String[] arguments) throws IOException {
            try (RandomAccessFile file = new RandomAccessFile(arguments[0], "rw")) {
                System.exit(file.getChannel().tryLock() == null ? REFUSED : 0);
            }
        }
    }
}
