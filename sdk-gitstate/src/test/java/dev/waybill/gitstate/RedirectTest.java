package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.Secret;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.gitstate.internal.transport.HttpCalls;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedirectTest {
    private static final GitAccess ACCESS = GitAccess.builder()
            .credentials(GitCredentials.basic("me", Secret.of("right")))
            .build();

    @RegisterExtension
    final GitRemote elsewhere = GitRemote.create();

    private final List<Boolean> carriedCredentials = new CopyOnWriteArrayList<>();
    private volatile UnaryOperator<String> redirection;
    private HttpServer server;
    private String url;

    @BeforeEach
    void start() throws IOException {
        elsewhere.commit("First", "README", "1");
        elsewhere.httpUrl();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::redirect);
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort() + "/old.git";
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void anotherServerIsFollowedWithoutCredentials() throws IOException {
        redirection = path -> path.replace("/old.git", elsewhere.httpUrl());
        assertThat(GitSource.builder(url).access(ACCESS).build().revision()).isEqualTo(elsewhere.head());

        elsewhere.requireCredentials("me", "right");
        GitException failure = RemoteClient.fetchFailure(url, ACCESS);

        assertThat(failure.reason()).isEqualTo(Reason.AUTHENTICATION);
        assertThat(failure).hasMessageContaining("redirect");
    }

    @Test
    void theSameServerGetsCredentialsAndALoopEnds() throws IOException {
        redirection = path -> "/again" + path;

        assertThat(RemoteClient.fetchFailure(url, ACCESS).reason()).isEqualTo(Reason.CONFIGURATION);
        assertThat(carriedCredentials).hasSizeBetween(2, 10).containsOnly(true);
    }

    @ParameterizedTest
    @CsvSource({
        "https://a.invalid/x, https://A.invalid:443/y, true",
        "http://a.invalid/x, https://a.invalid/x, true",
        "https://a.invalid/x, http://a.invalid/x, false",
        "https://a.invalid/x, https://b.a.invalid/x, false",
        "https://a.invalid/x, https://a.invalid:8443/x, false",
        "http://a.invalid:3000/x, https://a.invalid/x, false"
    })
    void credentialsStayWithTheirServer(URI origin, URI target, boolean expected) throws IOException {
        assertThat(HttpCalls.mayCarryCredentials(origin.toURL(), target.toURL()))
                .isEqualTo(expected);
    }

    private void redirect(HttpExchange exchange) throws IOException {
        try (exchange) {
            carriedCredentials.add(exchange.getRequestHeaders().containsKey("Authorization"));
            exchange.getResponseHeaders()
                    .set("Location", redirection.apply(exchange.getRequestURI().toString()));
            exchange.sendResponseHeaders(301, -1);
        }
    }
}
