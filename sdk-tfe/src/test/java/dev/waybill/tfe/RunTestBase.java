package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RecordedRequest;
import dev.waybill.testkit.RunScript;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One workspace on a fake server whose time passes only while the client sleeps. */
abstract class RunTestBase {
    static final UnitRequest APPLY = UnitRequest.apply(Approval.automatic());
    static final UnitRequest HOLD = UnitRequest.apply(Approval.manual());
    static final UnitRequest DESTROY = UnitRequest.destroy(Approval.automatic());
    static final FileSet ROOT = FileSet.builder().add("main.tf", "").build();

    private static final OkHttpClient HTTP = new OkHttpClient();

    /** The variables that each unscripted run got, as HCL, oldest first. It gives {@code id} back as an output. */
    final List<Map<String, String>> variablesOfRuns = new CopyOnWriteArrayList<>();

    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder()
            .clock(Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC))
            .stepTime(Duration.ofSeconds(3))
            .stateProcessingTime(Duration.ofSeconds(20))
            .watchInterval(Duration.ZERO)
            .defaultScript(run -> {
                variablesOfRuns.add(run.variables());
                return run.variables().containsKey("id")
                        ? RunScript.succeeds().output("id", run.variables().get("id"))
                        : RunScript.succeeds();
            })
            .start();

    final TfeClient tfe = TfeClient.builder()
            .address(fake.address())
            .token(fake.token())
            .clock(fake.clock())
            .sleeper(fake.sleeper())
            .build();

    final String workspace = fake.createWorkspace("app");
    final List<ProgressEvent> events = new ArrayList<>();

    @BeforeEach
    void configureWorkspace() {
        fake.uploadConfiguration(workspace, ROOT);
    }

    @AfterEach
    void closeClient() {
        tfe.close();
    }

    /** The client of another process. It needs no closing, as it owns no connections. */
    TfeClient.Builder clientThrough(Interceptor... wiretaps) {
        OkHttpClient.Builder http = HTTP.newBuilder();
        Stream.of(wiretaps).forEach(http::addInterceptor);
        return TfeClient.builder()
                .address(fake.address())
                .token(fake.token())
                .clock(fake.clock())
                .sleeper(fake.sleeper())
                .httpClient(http.build());
    }

    WorkspaceUnit.Builder unitThrough(Interceptor... wiretaps) {
        return WorkspaceUnit.builder(clientThrough(wiretaps).build(), workspace);
    }

    /** Inputs that go together: a run that has one's {@code id} and another's {@code password} is mixed up. */
    static Inputs inputsOf(int id) {
        return Inputs.of(Map.of("id", id, "password", Secret.of("secret-" + id)));
    }

    static Map<String, String> variablesOf(int id) {
        return Map.of("id", String.valueOf(id), "password", "\"secret-" + id + '"');
    }

    WorkspaceUnit.Builder unit() {
        return WorkspaceUnit.builder(tfe, workspace);
    }

    /** The statuses of the workspace's runs, oldest first, once everything under way has come to rest. */
    List<String> runStatuses() {
        return runStatuses(workspace);
    }

    List<String> runStatuses(String workspaceId) {
        fake.advance(Duration.ofMinutes(2));
        List<String> statuses = new ArrayList<>();
        for (Value run :
                fake.read("/workspaces/" + workspaceId + "/runs").get("data").asList()) {
            statuses.add(0, run.get("attributes.status").asString());
        }
        return statuses;
    }

    List<RecordedRequest> confirmations() {
        return fake.requests("POST", "/runs/*/actions/apply");
    }

    static RunException failureOf(Runnable call, RunException.Reason reason) {
        RunException failure = catchThrowableOfType(RunException.class, call::run);
        assertThat(failure).isNotNull();
        assertThat(failure.reason()).as(failure.getMessage()).isEqualTo(reason);
        return failure;
    }
}
