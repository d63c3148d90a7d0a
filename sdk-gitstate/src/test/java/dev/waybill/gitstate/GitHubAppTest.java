package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** GitHub's token endpoint is played by a loopback server that grants each token for an hour. */
class GitHubAppTest {
    private static KeyPair keys;

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    private final List<String> assertions = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private volatile int status = 201;
    private HttpServer github;
    private GitSource source;

    @BeforeAll
    static void generateKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        keys = generator.generateKeyPair();
    }

    @BeforeEach
    void start() throws IOException {
        remote.commit("First", "README", "1");
        remote.requireCredentials("x-access-token", "none yet");
        github = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        github.createContext("/api/v3/app/installations/42/access_tokens", this::grant);
        github.start();
        GitAccess access = GitAccess.builder()
                .credentials(() -> GitCredentials.gitHubApp(app(pkcs1())))
                .build();
        source = GitSource.builder(remote.httpUrl()).access(access).build();
    }

    @AfterEach
    void stop() {
        github.stop(0);
    }

    @Test
    void signsAnAssertionThatGitHubsRulesAccept() throws GeneralSecurityException {
        assertThat(source.revision()).isEqualTo(remote.head());

        String[] parts = assertions.get(0).substring("POST Bearer ".length()).split("\\.", -1);
        Value claims = Json.parse(Base64.getUrlDecoder().decode(parts[1]));
        assertThat(assertions.get(0)).startsWith("POST Bearer ").doesNotContain("=");
        assertThat(Json.parse(Base64.getUrlDecoder().decode(parts[0]))
                        .get("alg")
                        .asString())
                .isEqualTo("RS256");
        assertThat(claims.get("iss").asString()).isEqualTo("7");
        assertThat(claims.get("iat").asLong() - now.getEpochSecond()).isEqualTo(-60);
        assertThat(claims.get("exp").asLong() - now.getEpochSecond()).isBetween(60L, 600L);
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initVerify(keys.getPublic());
        signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
        assertThat(signature.verify(Base64.getUrlDecoder().decode(parts[2]))).isTrue();
    }

    @Test
    void keepsATokenAndReplacesItBeforeItExpires() {
        readAfterMinutes(0);
        readAfterMinutes(54);
        assertThat(assertions).hasSize(1);

        readAfterMinutes(2);
        assertThat(assertions).hasSize(2);
    }

    @Test
    void anOutageOfTheApiMattersOnlyOnceTheTokenRunsOut() {
        readAfterMinutes(0);
        status = 503;
        readAfterMinutes(56);

        GitException failure = catchThrowableOfType(GitException.class, () -> readAfterMinutes(4));
        assertThat(failure.reason()).isEqualTo(Reason.UNAVAILABLE);
    }

    @Test
    void aRevokedTokenIsNotUsedAgain() {
        readAfterMinutes(0);
        remote.requireCredentials("x-access-token", "revoked");

        assertThat(catchThrowableOfType(GitException.class, source::revision).reason())
                .isEqualTo(Reason.AUTHENTICATION);
        readAfterMinutes(0);
    }

    @Test
    void aRefusalKeepsGitHubsWordsAndIsPermanent() {
        status = 401;

        GitException failure = catchThrowableOfType(GitException.class, source::revision);

        assertThat(failure.reason()).isEqualTo(Reason.AUTHENTICATION);
        assertThat(failure).hasMessageContainingAll("GitHub App 7", "could not be decoded");
        assertThat(assertions).hasSize(1);
        assertThat(remote.requestCount()).isZero();
    }

    @Test
    void readsBothFormsOfKeyAndRefusesOthers() {
        assertThat(app(pem("PRIVATE KEY", keys.getPrivate().getEncoded()))).isEqualTo(app("\uFEFF" + pkcs1()));

        for (String bad : List.of(
                "", pem("PUBLIC KEY", keys.getPublic().getEncoded()), pkcs1().replaceFirst("\r\n.*\r\n", "\r\n"))) {
            assertThatThrownBy(() -> app(bad))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("RSA key")
                    .hasNoCause();
        }
    }

    @Test
    void aKratixManifestAndItsSecretLogInAsTheApp() {
        Value manifest = Value.of(Map.of(
                "apiVersion",
                "platform.kratix.io/v1alpha1",
                "kind",
                "GitStateStore",
                "metadata",
                Map.of("name", "main"),
                "spec",
                Map.of("url", remote.httpUrl(), "authMethod", "githubApp")));
        Map<String, Secret> secret =
                Map.of("appID", Secret.of("7"), "installationID", Secret.of("42\n"), "privateKey", Secret.of(pkcs1()));

        try (GitStateStore store = GitStateStoreManifest.fromManifest(manifest)
                .withGitHubApi(api())
                .storeBuilder(secret)
                .build()) {
            assertThat(store.head()).isEqualTo(remote.head());
        }
    }

    private URI api() {
        return URI.create("http://127.0.0.1:" + github.getAddress().getPort() + "/api/v3/");
    }

    private void readAfterMinutes(int minutes) {
        now = now.plus(Duration.ofMinutes(minutes));
        assertThat(source.revision()).isEqualTo(remote.head());
    }

    private GitHubApp app(String pem) {
        return GitHubApp.builder()
                .appId("7\n")
                .installationId("42")
                .privateKey(Secret.of(pem))
                .apiAddress(api())
                .clock(Clock.fixed(now, ZoneOffset.UTC))
                .build();
    }

    private void grant(HttpExchange exchange) throws IOException {
        assertions.add(
                exchange.getRequestMethod() + " " + exchange.getRequestHeaders().getFirst("Authorization"));
        Map<String, String> reply = Map.of("message", "A JSON web token could not be decoded");
        if (status == 201) {
            String token = "ghs_" + assertions.size();
            remote.requireCredentials("x-access-token", token);
            reply = Map.of(
                    "token", token, "expires_at", now.plus(Duration.ofHours(1)).toString());
        }
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(Value.of(reply).toJson().getBytes(UTF_8));
        }
    }

    private static String pkcs1() {
        return pem(
                "RSA PRIVATE KEY",
                PrivateKeyInfo.getInstance(keys.getPrivate().getEncoded())
                        .getPrivateKey()
                        .getOctets());
    }

    private static String pem(String label, byte[] der) {
        return "-----BEGIN " + label + "-----\r\n" + Base64.getMimeEncoder().encodeToString(der) + "\r\n-----END "
                + label + "-----\r\n";
    }
}
