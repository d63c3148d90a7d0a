package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.core.Json;
import dev.waybill.flow.testkit.FlowFixture;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

class DatabasesTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @RegisterExtension
    final FlowFixture fixture = FlowFixture.builder().workspace("mobile").start();

    @TempDir
    Path data;

    private String address;

    @Test
    void aRequestIsCreatedOutlivesARestartAndIsDeleted() throws Exception {
        try (ConfigurableApplicationContext first = start()) {
            assertThat(send("GET", "/actuator/health", "").body()).contains("\"waybill\":{\"status\":\"UP\"}");
            assertThat(send("PUT", "/databases/No_Name", "{}").statusCode()).isEqualTo(400);
            assertThat(send("PUT", "/databases/orders", "{\"team\": \"mobile\", \"size\": 1.5}")
                            .statusCode())
                    .isEqualTo(202);
        }
        try (ConfigurableApplicationContext second = start()) {
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(
                                    send("GET", "/databases/orders", "").body())
                            .contains("\"ready\""));
            assertThat(Json.parse(send("GET", "/databases/orders", "").body())
                            .get("outputs.host")
                            .asString())
                    .isEqualTo(FlowFixture.SIMULATED);
            MeterRegistry meters = second.getBean(MeterRegistry.class);
            assertThat(meters.find("waybill.tfe.requests").tag("status", "200").timers())
                    .isNotEmpty();
            assertThat(meters.find("waybill.flow.step")
                            .tags("promise", "database", "action", "apply", "phase", "ready")
                            .timer())
                    .isNotNull();

            assertThat(send("DELETE", "/databases/orders", "").statusCode()).isEqualTo(202);
            await().atMost(PATIENCE)
                    .until(() -> send("GET", "/databases/orders", "").statusCode() == 404);
        }
    }

    private ConfigurableApplicationContext start() {
        ConfigurableApplicationContext application = SpringApplication.run(
                Databases.class,
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--logging.level.root=warn",
                "--management.endpoint.health.show-components=always",
                "--TFE_ADDRESS=" + fixture.server().address(),
                "--TFE_TOKEN=" + fixture.server().token().reveal(),
                "--STORE_URL=" + fixture.remote().httpUrl(),
                "--GIT_PASSWORD=unused",
                "--waybill.service.directory=" + data,
                "--waybill.flows.database.poll-interval=100ms");
        address = "http://127.0.0.1:" + application.getEnvironment().getProperty("local.server.port");
        return application;
    }

    private HttpResponse<String> send(String method, String path, String json) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(address + path))
                .method(method, HttpRequest.BodyPublishers.ofString(json))
                .header("Content-Type", "application/json")
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }
}
