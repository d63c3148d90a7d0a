package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.FileSet;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.runs.RunOptions;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.workspaces.LockHolder;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Whole flows against the fake server, over TLS, with delays and rate limits. */
class ClientFlowTest {
    private static final FileSet FILES = FileSet.builder().add("main.tf", "").build();
    private static final Duration HOUR = Duration.ofHours(1);

    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder()
            .tls()
            .rateLimit(30)
            .runListRateLimit(30)
            .stepTime(Duration.ofSeconds(2))
            .stateProcessingTime(Duration.ofSeconds(20))
            .start();

    private final TfeClient tfe = TfeClient.builder()
            .address(fake.address())
            .token(fake.token())
            .caCertificates(fake.certificate().orElseThrow())
            .clock(fake.clock())
            .sleeper(fake.sleeper())
            .build();

    @AfterEach
    void closeClient() {
        tfe.close();
    }

    @Test
    void aWorkspaceLivesItsWholeLife(@TempDir Path scratch) {
        fake.script(
                "tour",
                RunScript.succeeds().output("greeting", Tour.GREETING).sensitiveOutput("password", Tour.PASSWORD));

        Tour.take(tfe, fake.organization(), "tour", scratch);
    }

    @Test
    void theSameLifeWithRealTerraform(@TempDir Path scratch) {
        try (FakeTfe real =
                        FakeTfe.builder().terraform(Needs.program("terraform")).start();
                TfeClient client = TfeClient.builder()
                        .address(real.address())
                        .token(real.token())
                        .build()) {
            Tour.take(client, real.organization(), "tour", scratch);
        }
    }

    @Test
    void aLostReplyLeavesExactlyOneRun() {
        String id = configuredWorkspace();
        fake.inject(Fault.dropReply().on("POST", "/runs"));

        assertThat(catchThrowableOfType(
                                TransportException.class, () -> tfe.runs().create(id))
                        .mayHaveTakenEffect())
                .isTrue();

        assertThat(tfe.runs().list(id).toList()).hasSize(1);
    }

    @Test
    void aRunRestsAtAnOverrideButNotOnItsWayToApplyingByItself() {
        String id = configuredWorkspace();
        RunOptions automatic = RunOptions.builder().autoApply(true).build();
        fake.script(
                "mobile",
                RunScript.succeeds().costEstimate(BigDecimal.TEN).policyPasses(),
                RunScript.succeeds().policySoftFails());

        assertThat(tfe.runs()
                        .awaitRest(tfe.runs().create(id, automatic).id(), HOUR)
                        .status())
                .isEqualTo(RunStatus.APPLIED);
        assertThat(tfe.runs()
                        .awaitRest(tfe.runs().create(id, automatic).id(), HOUR)
                        .status())
                .isEqualTo(RunStatus.POLICY_OVERRIDE);
    }

    @Test
    void safeDeleteRefusesResourcesAndOutwaitsTheStateOfADestroy() {
        String id = configuredWorkspace();
        fake.script("mobile", RunScript.succeeds().creates("random_pet.a"));
        tfe.runs()
                .awaitEnd(
                        tfe.runs()
                                .create(id, RunOptions.builder().autoApply(true).build())
                                .id(),
                        HOUR);
        assertThat(catchThrowableOfType(
                                ConflictException.class, () -> tfe.workspaces().safeDelete(id))
                        .reason())
                .isEqualTo(ConflictException.Reason.MANAGES_RESOURCES);

        tfe.runs()
                .awaitEnd(
                        tfe.runs()
                                .create(
                                        id,
                                        RunOptions.builder()
                                                .autoApply(true)
                                                .destroy(true)
                                                .build())
                                .id(),
                        HOUR);
        tfe.workspaces().safeDelete(id);

        assertThat(tfe.workspaces().find(fake.organization(), "mobile")).isEmpty();
    }

    @Test
    void anotherUsersLockIsNamedAndCanBeForced() {
        String id = configuredWorkspace();
        fake.person().lock(id);

        assertThat(catchThrowableOfType(
                                ConflictException.class, () -> tfe.workspaces().unlock(id))
                        .reason())
                .isEqualTo(ConflictException.Reason.LOCKED_BY_USER);
        assertThat(tfe.workspaces()
                        .read(id, WorkspaceInclude.LOCKED_BY)
                        .lockedBy()
                        .value()
                        .flatMap(LockHolder::name))
                .isPresent();
        assertThat(tfe.workspaces().forceUnlock(id).locked()).isFalse();
    }

    @Test
    void aLongBurstOfRunListsNeverMeetsTheirLimit() {
        String id = configuredWorkspace();

        IntStream.range(0, 65).forEach(i -> tfe.runs().list(id).toList());

        assertThat(fake.requests()).hasSize(65).allMatch(request -> request.status() == 200);
    }

    @Test
    void fiftyThreadsShareOneClientAndNoneFails() throws Exception {
        String id = configuredWorkspace();
        ExecutorService threads = Executors.newFixedThreadPool(50);
        try {
            for (Future<String> name : threads.invokeAll(Collections.<Callable<String>>nCopies(
                    100, () -> tfe.workspaces().read(id).name()))) {
                assertThat(name.get()).isEqualTo("mobile");
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private String configuredWorkspace() {
        String id = fake.createWorkspace("mobile");
        fake.uploadConfiguration(id, FILES);
        return id;
    }
}
