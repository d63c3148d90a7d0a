package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.core.Source;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.Fault;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.configurations.ConfigurationStatus;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.configurations.ConfigurationVersionOptions;
import dev.waybill.tfe.variables.Variable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Creations and uploads that get no answer, whether or not they arrived. */
class UnansweredRequestsTest extends RunTestBase {

    private WorkspaceUnit.Builder keyedIf(boolean keyed, WorkspaceUnit.Builder unit) {
        return keyed ? unit.idempotencyKey("order-1") : unit;
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 1", "false, 2", "true, 2"})
    void aCreationThatNeverArrivedIsSentAgain(boolean keyed, int losses) {
        fake.inject((keyed ? Fault.dropRequest() : Fault.proxyError(503))
                .on("POST", "/runs")
                .times(losses));
        WorkspaceUnit unit = keyedIf(keyed, unit().source(Source.of(ROOT))).build();

        UnitRequest request = APPLY.withInputs(inputsOf(1));
        for (UnitResult step = unit.step(request); step.retryAfter().isPresent(); step = unit.step(request)) {
            request = request.resuming(step);
            fake.advance(step.retryAfter().get());
        }

        assertThat(runStatuses()).containsExactly("applied");
        assertThat(variablesOfRuns).containsExactly(variablesOf(1));
        assertThat(tfe.variables().list(workspace)).map(Variable::key).containsExactly("password");
    }

    @Test
    void aCreationThatIsNeverAnsweredIsGivenUp() {
        fake.inject(Fault.status(500).on("POST", "/runs").times(Integer.MAX_VALUE));

        assertThat(failureOf(() -> unit().build().run(APPLY.withInputs(inputsOf(1))), RunException.Reason.NO_RUN))
                .hasMessageContaining("got no answer");
        assertThat(fake.requests("POST", "/runs")).hasSize(3);
        assertThat(tfe.variables().list(workspace)).map(Variable::key).containsExactly("password");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCreationThatArrivesJustAheadOfItsRepeatAppliesOnce(boolean keyed) {
        fake.inject(Fault.dropRequest().on("POST", "/runs"));
        AtomicBoolean delayed = new AtomicBoolean();
        Interceptor late = chain -> {
            if (Wiretap.is(chain, "POST", "/runs") && delayed.getAndSet(true)) {
                Request twice = repeatable(chain.request());
                chain.proceed(twice).close();
                return chain.proceed(twice);
            }
            return chain.proceed(chain.request());
        };

        keyedIf(keyed, unitThrough(late)).build().run(APPLY);

        assertThat(runStatuses()).containsExactly("applied", "discarded");
    }

    @Test
    void aRunThatAppliesByItselfIsAskedForOnlyOnce() throws IOException {
        fake.inject(Fault.dropRequest().on("POST", "/runs"));
        List<Request> delayed = new ArrayList<>();
        WorkspaceUnit unit = unitThrough(chain -> {
                    if (!Wiretap.is(chain, "POST", "/runs")) {
                        return chain.proceed(chain.request());
                    }
                    delayed.add(repeatable(chain.request()));
                    return chain.proceed(delayed.get(0));
                })
                .build();

        Throwable failure = catchThrowable(() -> unit.start(APPLY));
        new OkHttpClient().newCall(delayed.get(0)).execute().close();

        assertThat(runStatuses()).containsExactly("applied");
        assertThat(failure).isInstanceOf(RunException.class).hasMessageContainingAll("got no answer", "ask again");
    }

    private static Request repeatable(Request post) throws IOException {
        Buffer body = new Buffer();
        post.body().writeTo(body);
        return post.newBuilder()
                .post(RequestBody.create(body.readByteString(), post.body().contentType()))
                .build();
    }

    @Test
    void aCallerWhoseTurnPassedToAnotherStoresItsSecretAnew() {
        fake.inject(Fault.dropRequest().on("POST", "/runs"));
        UnitRequest first = APPLY.withInputs(inputsOf(1));
        UnitResult unanswered = unit().build().step(first);
        unit().build().run(APPLY.withInputs(inputsOf(2)));

        assertThat(unit().build().run(first.resuming(unanswered)).status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(variablesOfRuns).containsExactly(variablesOf(2), variablesOf(1));
    }

    @Test
    void aRunWithTheTagOfAnotherUserIsNotRepeated() {
        fake.inject(Fault.dropReply().on("POST", "/runs"));
        WorkspaceUnit unit = unitThrough(chain -> Wiretap.is(chain, "GET", "/account/details")
                        ? Wiretap.replacing("\"id\":\"user-", "\"id\":\"user-other")
                                .intercept(chain)
                        : chain.proceed(chain.request()))
                .build();

        failureOf(() -> unit.start(APPLY), RunException.Reason.NO_RUN);
        assertThat(runStatuses()).containsExactly("applied");
    }

    @Test
    void anUploadWhoseReplyIsLostSucceedsOnlyIfItArrived() {
        ConfigurationVersionOptions quiet =
                ConfigurationVersionOptions.builder().autoQueueRuns(false).build();
        ConfigurationVersion arrives = tfe.configurationVersions().create(workspace, quiet);
        fake.inject(Fault.dropReply().on("PUT", "/**"));

        tfe.configurationVersions().upload(arrives, ConfigurationArchive.of(ROOT));
        assertThat(tfe.configurationVersions().read(arrives.id()).status()).isEqualTo(ConfigurationStatus.UPLOADED);

        ConfigurationVersion expires = tfe.configurationVersions().create(workspace, quiet);
        fake.advance(Duration.ofDays(2));
        fake.inject(Fault.dropRequest().on("PUT", "/**"));
        assertThatThrownBy(() -> tfe.configurationVersions().upload(expires, ConfigurationArchive.of(ROOT)))
                .isInstanceOf(NotFoundException.class);
    }
}
