package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.lostReply;
import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.Secret;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import okhttp3.Cookie;
import okhttp3.CookieJar;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TokenScopeTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @RegisterExtension
    final StubApi storage = new StubApi();

    private final HeldCertificate certificate = new HeldCertificate.Builder()
            .addSubjectAlternativeName(InetAddress.getLoopbackAddress().getHostName())
            .build();

    @RegisterExtension
    final StubApi secure = new StubApi(server -> server.useHttps(new HandshakeCertificates.Builder()
            .heldCertificate(certificate)
            .build()
            .sslSocketFactory()));

    @Test
    void everyWriteHasTheTokenAndTheBareContentType() {
        TfeClient tfe = stub.client(builder -> builder.userAgent("deployer/1"));
        stub.reply(3, status(204));

        tfe.runs().apply("run-1");
        tfe.runs().apply("run-1", "go");
        tfe.workspaces().forceDelete("ws-1");

        assertThat(Stream.generate(stub::take).limit(3).map(RecordedRequest::getHeaders))
                .allSatisfy(headers -> {
                    assertThat(headers.get("Authorization")).isEqualTo("Bearer " + StubApi.TOKEN);
                    assertThat(headers.get("Content-Type")).isEqualTo("application/vnd.api+json");
                    assertThat(headers.get("User-Agent")).isEqualTo("deployer/1 waybill");
                });
    }

    @Test
    void aRedirectKeepsTheTokenOnlyWithinTheOrigin() throws IOException {
        stub.reply(redirect("/moved"), redirect(storage.url("/blob")));
        storage.reply(status(200).body("{}"));

        try (InputStream plan = stub.client().plans().jsonOutput("plan-1").orElseThrow()) {
            assertThat(plan).hasContent("{}");
        }

        assertThat(List.of(hasToken(stub), hasToken(stub), hasToken(storage))).containsExactly(true, true, false);
    }

    @Test
    void aLinkGetsTheTokenOnlyAtTheApiAndASignedUrlNever() {
        Api api = stub.client().api();
        stub.reply(2, status(200));
        storage.reply(status(200));

        api.link("GET", Secret.of("/api/state-versions/sv-1/hosted_state")).send();
        api.signed("PUT", Secret.of(stub.url("/_archivist/x")))
                .upload(new byte[1])
                .send();
        api.link("PATCH", Secret.of(storage.url("/callback")))
                .bearer(Secret.of("other"))
                .send();

        assertThat(List.of(hasToken(stub), hasToken(stub), hasToken(storage))).containsExactly(true, false, false);
    }

    @Test
    void followsNoRedirectOfAWriteNorOneOutOfTlsNorALoop() {
        stub.reply(redirect(storage.url("/")));
        stub.reply(6, redirect("/again"));
        secure.reply(redirect(storage.url("/")));

        assertThatThrownBy(() -> stub.client().runs().apply("run-1")).hasMessageContaining("a write was redirected");
        assertThatThrownBy(stub.client()::ping).hasMessageContaining("more than 5 redirects");
        assertThatThrownBy(secure.client(builder -> builder.caCertificates(certificate.certificatePem()))::ping)
                .hasMessageContaining("leaves TLS");
        assertThat(storage.requestCount()).isZero();
    }

    @Test
    void anUntrustedCertificateFailsAtOnceAndNamesTheRemedy() {
        assertThatThrownBy(secure.client()::ping)
                .isInstanceOf(TransportException.class)
                .hasMessageContaining("caCertificates");
        assertThat(secure.waits()).isEmpty();
    }

    @Test
    void aSignedUrlStaysOutOfErrorsEvenWhenTheServerQuotesIt() {
        String path = "/v1/object/dmF1bHQ6djE6?signature=c2lnbmVk%2Bx";
        Api api = stub.client(builder -> builder.maxRetries(0)).api();
        stub.reply(redirect(storage.url(path)));
        storage.reply(2, status(403).body("Expired: " + path + " c2lnbmVk+x"));
        storage.reply(lostReply());

        for (ApiRequest request : List.of(
                api.get("/download"),
                api.signed("GET", Secret.of(storage.url(path))),
                api.signed("PUT", Secret.of(storage.url(path))))) {
            StringWriter trace = new StringWriter();
            catchThrowableOfType(TfeException.class, request::send).printStackTrace(new PrintWriter(trace));
            assertThat(trace.toString()).doesNotContain("dmF1bHQ6djE6", "c2lnbmVk");
        }
    }

    @Test
    void aRefusalFromStorageIsNotBlamedOnTheToken() {
        storage.reply(status(404));

        assertThatThrownBy(stub.client().api().signed("GET", Secret.of(storage.url("/blob")))::send)
                .hasMessageNotContaining("permission")
                .hasMessageContaining("may have expired");
    }

    @Test
    void theCallersClientKeepsItsInterceptorsButNotItsCookiesAndStaysOpen() {
        Cookie session = new Cookie.Builder()
                .name("session")
                .value("x")
                .domain(HttpUrl.get(stub.url("/")).host())
                .build();
        OkHttpClient own = new OkHttpClient.Builder()
                .addInterceptor(chain -> chain.proceed(
                        chain.request().newBuilder().header("X-Trace", "1").build()))
                .cookieJar(new CookieJar() {
                    @Override
                    public void saveFromResponse(HttpUrl url, List<Cookie> cookies) {}

                    @Override
                    public List<Cookie> loadForRequest(HttpUrl url) {
                        return List.of(session);
                    }
                })
                .build();
        stub.reply(status(204));

        try (TfeClient tfe = stub.client(builder -> builder.httpClient(own))) {
            tfe.ping();
        }

        assertThat(stub.take().getHeaders().names()).contains("X-Trace").doesNotContain("Cookie");
        assertThat(own.connectionPool().connectionCount()).isEqualTo(1);
        assertThat(own.dispatcher().executorService().isShutdown()).isFalse();
    }

    @Test
    void aSuppliedTokenIsAskedForAtEveryRequest() {
        AtomicInteger generation = new AtomicInteger();
        TfeClient tfe =
                stub.client(builder -> builder.token(() -> Secret.of("t" + generation.incrementAndGet() + "\n")));
        stub.reply(2, status(204));

        tfe.ping();
        tfe.ping();

        assertThat(Stream.generate(stub::take)
                        .limit(2)
                        .map(request -> request.getHeaders().get("Authorization")))
                .containsExactly("Bearer t1", "Bearer t2");
    }

    @Test
    void metricsAreTaggedByRouteAndNotById() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        stub.reply(status(500), object("runs", "run-1", "{}"));

        stub.client(builder -> builder.meterRegistry(registry)).runs().read("run-1");

        assertThat(registry.get("waybill.tfe.requests")
                        .tags("method", "GET", "route", "/runs/{}")
                        .timers())
                .extracting(timer -> timer.getId().getTag("status"))
                .containsExactlyInAnyOrder("500", "200");
    }

    private static MockResponse.Builder redirect(String location) {
        return status(307).addHeader("Location", location);
    }

    private static boolean hasToken(StubApi server) {
        return server.take().getHeaders().get("Authorization") != null;
    }
}
