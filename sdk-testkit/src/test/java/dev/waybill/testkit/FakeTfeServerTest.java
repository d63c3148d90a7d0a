package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Tls;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FakeTfeServerTest {
    private static final String WORKSPACES = "/organizations/acme/workspaces";

    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder().clock(TfeWire.STANDING).start();

    private final TfeWire wire = new TfeWire(fake);

    @Test
    void onlyDiscoveryAndPingNeedNoToken() {
        assertThat(TfeWire.fetch(fake.address() + "/.well-known/terraform.json").text())
                .contains("\"tfe.v2\":\"/api/v2/\"");
        TfeWire stranger = new TfeWire(fake, "wrong");
        assertThat(stranger.get("/ping").status()).isEqualTo(204);
        assertThat(stranger.get("/ping").header("TFP-API-Version")).isEqualTo("2.6");
        stranger.get("/account/details").isRefused(401, "unauthorized");
        assertThat(wire.get("/account/details").attribute("username").asString())
                .isEqualTo("api-user");
    }

    @Test
    void aMissingRouteIs501AndAMissingResource404() {
        wire.get("/organizations/acme/stacks").isRefused(501, "does not implement GET /organizations/acme/stacks");
        wire.get("/workspaces/ws-nothing").isRefused(404, "not found");
    }

    @Test
    void refusesMalformedRequestsAndChangesNothing() {
        TfeWire.exchange(HttpRequest.newBuilder(URI.create(fake.address() + "/api/v2" + WORKSPACES))
                        .header("Authorization", "Bearer " + fake.token().reveal())
                        .POST(HttpRequest.BodyPublishers.noBody()))
                .isRefused(415, "Content-Type");
        wire.post(WORKSPACES, "{").isRefused(400, "JSON");
        wire.post(WORKSPACES, "[]").isRefused(422, "data");
        wire.post(WORKSPACES, "{'data':{'type':'runs'}}").isRefused(422, "type");
        wire.post(WORKSPACES, attributes("'name':'a b'")).isRefused(422, "/data/attributes/name");
        wire.post(WORKSPACES, attributes("'name':'a','auto-apply':'yes'")).isRefused(422, "Auto apply");
        wire.post(WORKSPACES, attributes("'name':'a','vcs-repo':7")).isRefused(422, "vcs-repo");
        wire.get(WORKSPACES + "?include=nonsense").isRefused(400, "nonsense");
        assertThat(wire.get(WORKSPACES).each("id")).isEmpty();
    }

    @Test
    void pagesByTwentyAndAtMostAHundred() {
        IntStream.range(0, 105).forEach(i -> fake.createWorkspace("w" + i));
        assertThat(wire.get(WORKSPACES).each("id")).hasSize(20);
        Value first = wire.get(WORKSPACES + "?page[size]=500").json();
        assertThat(first.get("data").asList()).hasSize(100);
        TfeWire.Answer last = wire.get(first.get("links.next").asString());
        assertThat(last.each("attributes.name")).containsExactly("w100", "w101", "w102", "w103", "w104");
        assertThat(last.json().get("meta.pagination.next-page").isNull()).isTrue();
        assertThat(last.json().get("meta.pagination.total-count").asInt()).isEqualTo(105);
    }

    @Test
    void includesNestedResourcesOnce() {
        wire.run(wire.workspace("a", Map.of()), "");
        fake.createWorkspace("b");
        assertThat(wire.get(WORKSPACES + "?include=project,current_run.plan")
                        .json()
                        .get("included")
                        .asList())
                .extracting(item -> item.get("type").asString())
                .containsExactly("projects", "runs", "plans");
    }

    @Test
    void faultsStrikeMatchingRequestsTheStatedNumberOfTimes() {
        fake.inject(Fault.status(503).on("GET", "/organizations/*").skipping(1).times(2));
        assertThat(wire.get(WORKSPACES).status()).isEqualTo(200);
        assertThat(Stream.generate(() -> wire.get("/organizations/acme").status())
                        .limit(4))
                .containsExactly(200, 503, 503, 200);
        fake.inject(Fault.proxyError(504));
        wire.get("/ping").isRefused(504, "<html>");
        fake.inject(Fault.rateLimited(Duration.ofMillis(250)));
        assertThat(wire.get("/ping").header("X-RateLimit-Reset")).isEqualTo("0.250");
    }

    @Test
    void aDroppedReplyHasActedAndADroppedRequestHasNot() {
        fake.inject(Fault.dropRequest());
        assertThatThrownBy(() -> wire.post(WORKSPACES, attributes("'name':'lost'")))
                .isInstanceOf(UncheckedIOException.class);
        fake.inject(Fault.dropReply());
        assertThatThrownBy(() -> wire.post(WORKSPACES, attributes("'name':'made'")))
                .isInstanceOf(UncheckedIOException.class);
        assertThat(wire.get(WORKSPACES).each("attributes.name")).containsExactly("made");
        assertThat(fake.requests("POST", "/organizations/*/workspaces"))
                .extracting(RecordedRequest::status)
                .containsExactly(0, 0);
    }

    @Test
    void recordsOnlyNetworkRequestsAndShowsNoSecret() {
        String id = fake.createWorkspace("a");
        wire.post("/workspaces/" + id + "/vars?x[y]=1", attributes("'key':'k','value':'hunter2','category':'env'"));
        assertThat(fake.requests()).singleElement().satisfies(request -> {
            assertThat(request.query()).isEqualTo(Map.of("x[y]", "1"));
            assertThat(request.header("authorization")).contains("Bearer fake-tfe-token");
            assertThat(request.json().get("data.attributes.value").asString()).isEqualTo("hunter2");
            assertThat(request).hasToString("POST /workspaces/" + id + "/vars -> 201");
        });
    }

    @Test
    void limitsEachUserAndTheRunListsApart() {
        try (FakeTfe limited = FakeTfe.builder()
                .clock(TfeWire.STANDING)
                .rateLimit(2)
                .runListRateLimit(1)
                .start()) {
            TfeWire user = new TfeWire(limited);
            assertThat(Stream.generate(() -> user.get("/account/details").status())
                            .limit(3))
                    .containsExactly(200, 200, 429);
            assertThat(new TfeWire(limited, limited.person().token().reveal())
                            .get("/account/details")
                            .status())
                    .isEqualTo(200);
            assertThat(user.get("/organizations/acme/runs").status()).isEqualTo(200);
            limited.advance(Duration.ofMillis(400));
            assertThat(user.get("/account/details").header("X-RateLimit-Reset")).isEqualTo("0.600");
            limited.advance(Duration.ofMillis(600));
            assertThat(user.get("/account/details").header("X-RateLimit-Remaining"))
                    .isEqualTo("1");
            assertThat(user.get("/organizations/acme/runs").header("X-RateLimit-Reset"))
                    .isEqualTo("59.000");
        }
    }

    @Test
    void fiftyThreadsRacingForTheSameNamesCreateEachOnce() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(50);
        try {
            List<Callable<Integer>> attempts = IntStream.range(0, 200)
                    .<Callable<Integer>>mapToObj(i -> () -> wire.post(WORKSPACES, attributes("'name':'w" + i / 5 + "'"))
                            .status())
                    .toList();
            List<Integer> statuses = new ArrayList<>();
            for (Future<Integer> attempt : threads.invokeAll(attempts)) {
                statuses.add(attempt.get());
            }
            assertThat(statuses)
                    .containsOnly(201, 422)
                    .filteredOn(status -> status == 201)
                    .hasSize(40);
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void servesTlsWithACertificateForBothLoopbackNames() throws Exception {
        try (FakeTfe secure = FakeTfe.builder().tls().start()) {
            HttpClient client = HttpClient.newBuilder()
                    .sslContext(Tls.context(secure.certificate().orElseThrow()))
                    .build();
            for (String host : List.of("127.0.0.1", "localhost")) {
                URI ping = URI.create("https://" + host + ":" + secure.address().getPort() + "/api/v2/ping");
                assertThat(client.send(HttpRequest.newBuilder(ping).build(), HttpResponse.BodyHandlers.discarding())
                                .statusCode())
                        .isEqualTo(204);
            }
        }
    }

    @Test
    void aPersonMayChooseIdsAndAClientMayNot() {
        Function<String, String> project =
                name -> "{'data':{'id':'prj-" + name + "','attributes':{'name':'" + name + "'}}}";
        fake.person()
                .request(
                        "POST",
                        "/organizations/acme/projects",
                        Json.parse(project.apply("chosen").replace('\'', '"')));
        assertThat(wire.get("/projects/prj-chosen").status()).isEqualTo(200);
        assertThat(wire.post("/organizations/acme/projects", project.apply("other"))
                        .id())
                .isNotEqualTo("prj-other");
    }

    @Test
    void explainsWhyItCannotStart() {
        assertThatThrownBy(
                        () -> FakeTfe.builder().port(fake.address().getPort()).start())
                .hasMessageContaining("Choose another port");
        assertThatThrownBy(() -> FakeTfe.builder().organization("a/b").start())
                .isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> FakeTfe.builder()
                        .terraform(Path.of("no", "such", "terraform"))
                        .start())
                .hasMessageContaining("cannot run");
    }
}
