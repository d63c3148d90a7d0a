package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static dev.waybill.testkit.TfeWire.resource;
import static dev.waybill.testkit.TfeWire.to;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FakeTfeWebhooksTest {
    @RegisterExtension
    final FakeTfe fake =
            FakeTfe.builder().deliverWebhooks().clock(TfeWire.STANDING).start();

    private final TfeWire wire = new TfeWire(fake);
    private final String workspace = wire.workspace("app", Map.of("auto-apply", true));
    private final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
    private final AtomicInteger answer = new AtomicInteger(200);
    private HttpServer receiver;
    private String url;

    private record Delivery(String body, Function<String, String> headers) {
        Value json() {
            return Json.parse(body);
        }
    }

    @BeforeEach
    void listen() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        receiver.createContext("/", exchange -> {
            deliveries.add(new Delivery(
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                    exchange.getRequestHeaders()::getFirst));
            exchange.sendResponseHeaders(answer.get(), -1);
            exchange.close();
        });
        receiver.start();
        url = "http://127.0.0.1:" + receiver.getAddress().getPort() + "/hook";
    }

    @AfterEach
    void stopListening() {
        receiver.stop(0);
    }

    @Test
    void verifiesThenSendsSignedNotificationsInOrder() throws Exception {
        notify(wire, workspace).id();
        assertThat(deliveries.take().json().get("notifications[0].trigger").asString())
                .isEqualTo("verification");
        String run = wire.run(workspace, "");
        for (String trigger : List.of("run:created", "run:completed")) {
            Delivery delivery = deliveries.take();
            assertThat(delivery.json().get("run_id").asString()).isEqualTo(run);
            assertThat(delivery.json().get("notifications[0].trigger").asString())
                    .isEqualTo(trigger);
            assertThat(delivery.headers().apply("X-TFE-Notification-Signature")).isEqualTo(hmac(delivery.body()));
        }
    }

    @Test
    void aReceiverThatRefusesCannotBeEnabled() {
        answer.set(500);
        notify(wire, workspace).isRefused(400, "Verification failed");
        assertThat(wire.get("/workspaces/" + workspace + "/notification-configurations")
                        .each("id"))
                .isEmpty();
    }

    @Test
    void sendsNothingUnlessAskedTo() {
        try (FakeTfe quiet = FakeTfe.start()) {
            notify(new TfeWire(quiet), quiet.createWorkspace("app")).id();
            assertThat(deliveries).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"mandatory,passed,applied", "mandatory,failed,errored", "advisory,failed,applied"})
    void aRunWaitsForItsTasksCallback(String level, String result, String end) throws Exception {
        String run = runWithTask(level);
        Delivery delivery = deliveries.take();
        assertThat(delivery.headers().apply("X-TFC-Task-Signature")).isEqualTo(hmac(delivery.body()));
        assertThat(wire.status(run)).isEqualTo("post_plan_running");

        String callback = delivery.json().get("task_result_callback_url").asString();
        String body = attributes("'status':'" + result + "'");
        wire.patch(callback, body).isRefused(401, "access_token");
        new TfeWire(fake, delivery.json().get("access_token").asString())
                .patch(callback, body)
                .id();
        assertThat(wire.status(run)).isEqualTo(end);
    }

    @Test
    void aSilentMandatoryTaskFailsTheRunAfterTenMinutes() throws Exception {
        String run = runWithTask("mandatory");
        deliveries.take();
        fake.advance(Duration.ofMinutes(9));
        assertThat(wire.status(run)).isEqualTo("post_plan_running");
        fake.advance(Duration.ofMinutes(1));
        assertThat(wire.status(run)).isEqualTo("errored");
    }

    private TfeWire.Answer notify(TfeWire api, String workspaceId) {
        return api.post(
                "/workspaces/" + workspaceId + "/notification-configurations",
                attributes("'name':'n','destination-type':'generic','url':'" + url
                        + "','token':'key','enabled':true,'triggers':['run:created','run:completed']"));
    }

    private String runWithTask(String level) {
        String task = wire.post(
                        "/organizations/acme/tasks", attributes("'name':'scan','hmac-key':'key','url':'" + url + "'"))
                .id();
        wire.post(
                        "/workspaces/" + workspace + "/tasks",
                        resource("'enforcement-level':'" + level + "'", to("task", task)))
                .id();
        return wire.run(workspace, "");
    }

    private static String hmac(String body) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA512");
        mac.init(new SecretKeySpec("key".getBytes(UTF_8), "HmacSHA512"));
        return HexFormat.of().formatHex(mac.doFinal(body.getBytes(UTF_8)));
    }
}
