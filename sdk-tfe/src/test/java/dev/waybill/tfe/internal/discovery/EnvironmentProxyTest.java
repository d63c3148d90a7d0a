package dev.waybill.tfe.internal.discovery;

import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.StubApi;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.TransportException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import mockwebserver3.RecordedRequest;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stub plays the proxy. The API's host has a name that is reserved never to exist. */
class EnvironmentProxyTest {
    @RegisterExtension
    final StubApi proxy = new StubApi();

    @Test
    void httpsGoesThroughATunnelThatSeesThePasswordAndNotTheToken() {
        proxy.reply(status(403).inTunnel());
        TfeClient tfe = client("https://tfe.invalid", Map.of("https_proxy", withPassword()));

        assertThatThrownBy(tfe::ping).isInstanceOf(TransportException.class).hasMessageNotContaining("p@ss");

        RecordedRequest tunnel = proxy.take();
        assertThat(tunnel.getRequestLine()).startsWith("CONNECT tfe.invalid:443 ");
        assertThat(tunnel.getHeaders().get("Proxy-Authorization")).isEqualTo(Credentials.basic("me", "p@ss"));
        assertThat(tunnel.getHeaders().get("Authorization")).isNull();
    }

    @Test
    void aPlainWriteCarriesThePasswordTheFirstTime() {
        proxy.reply(status(202));

        client("http://tfe.invalid", Map.of("HTTP_PROXY", withPassword()))
                .runs()
                .apply("run-1");

        RecordedRequest request = proxy.take();
        assertThat(request.getTarget()).isEqualTo("http://tfe.invalid/api/v2/runs/run-1/actions/apply");
        assertThat(request.getHeaders().get("Proxy-Authorization")).isEqualTo(Credentials.basic("me", "p@ss"));
    }

    @Test
    void theCallersOwnClientWins() {
        proxy.reply(status(204));
        HttpUrl url = HttpUrl.get(proxy.url("/"));
        OkHttpClient own = new OkHttpClient.Builder()
                .proxy(new Proxy(Proxy.Type.HTTP, new InetSocketAddress(url.host(), url.port())))
                .build();

        proxy.client(builder -> builder.address(URI.create("http://tfe.invalid"))
                        .allowPlainHttp(true)
                        .environment(Map.of("HTTP_PROXY", "ftp://unusable"))
                        .httpClient(own))
                .ping();

        assertThat(proxy.take().getTarget()).isEqualTo("http://tfe.invalid/api/v2/ping");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*                        | https://tfe.example          | true",
                "a.example, TFE.example   | https://tfe.example          | true",
                "tfe.example              | https://eu.tfe.example       | true",
                "tfe.example              | https://nottfe.example       | false",
                ".tfe.example             | https://tfe.example          | false",
                "*.tfe.example            | https://eu.tfe.example       | true",
                "tfe.example:8443         | https://tfe.example          | false",
                "tfe.example:443          | https://tfe.example          | true",
                "192.0.2.0/25             | https://192.0.2.127          | true",
                "192.0.2.0/25             | https://192.0.2.128          | false",
                "192.0.2.0/25,            | https://tfe.example          | false",
                "2001:db8::/32            | https://[2001:db8::1]        | true",
                "[2001:db8::1]:443        | https://[2001:db8::1]        | true",
                "other.example            | https://localhost            | true"
            })
    void noProxyExemptsHostsAsItDoesForTerraform(String noProxy, String target, boolean direct) {
        Proxy chosen = chosen(Map.of("HTTPS_PROXY", "proxy.example:3128", "no_proxy", noProxy), target);

        assertThat(chosen)
                .isEqualTo(
                        direct
                                ? Proxy.NO_PROXY
                                : new Proxy(
                                        Proxy.Type.HTTP, InetSocketAddress.createUnresolved("proxy.example", 3128)));
    }

    @Test
    void takesASocksProxy() {
        assertThat(chosen(Map.of("HTTPS_PROXY", "socks5://proxy.example"), "https://tfe.example"))
                .isEqualTo(new Proxy(Proxy.Type.SOCKS, InetSocketAddress.createUnresolved("proxy.example", 1080)));
    }

    @Test
    void anUnusableProxyIsRefusedOnlyWhereItWouldBeUsed() {
        String unusable = "https://me:hunter2@proxy.example";

        assertThatThrownBy(() -> client("https://tfe.invalid", Map.of("HTTPS_PROXY", unusable)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("HTTPS_PROXY", "NO_PROXY")
                .hasMessageNotContaining("hunter2");
        assertThat(client("https://tfe.invalid", Map.of("HTTPS_PROXY", unusable, "NO_PROXY", "tfe.invalid")))
                .hasToString("TfeClient for https://tfe.invalid");
    }

    private static Proxy chosen(Map<String, String> environment, String target) {
        OkHttpClient.Builder http = new OkHttpClient.Builder();
        EnvironmentProxy.configure(http, HttpUrl.get("https://api.example"), environment);
        return http.build().proxySelector().select(URI.create(target)).get(0);
    }

    private String withPassword() {
        return proxy.url("/").replace("://", "://me:p%40ss@");
    }

    private TfeClient client(String address, Map<String, String> environment) {
        return proxy.client(builder -> builder.address(URI.create(address))
                .allowPlainHttp(true)
                .maxRetries(0)
                .environment(environment));
    }
}
