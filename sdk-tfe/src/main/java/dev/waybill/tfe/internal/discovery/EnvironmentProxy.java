package dev.waybill.tfe.internal.discovery;

import dev.waybill.core.InvalidInputException;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/**
 * The proxy that {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY} ask for, read as Terraform reads them. It
 * serves the API's scheme, and gives way to a proxy that the JVM was told of.
 */
public final class EnvironmentProxy extends ProxySelector {
    private static final Pattern IP_ADDRESS =
            Pattern.compile("((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?!$)|$)){4}|[0-9a-f]*:[0-9a-f:.]*");
    private static final Pattern RANGE = Pattern.compile("(.+)/(\\d{1,3})");
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.+]|[^:]+):(\\d+)");
    private static final String AUTHORIZATION = "Proxy-Authorization";

    private final Proxy proxy;
    private final List<String> exemptions;

    private EnvironmentProxy(Proxy proxy, List<String> exemptions) {
        this.proxy = proxy;
        this.exemptions = exemptions;
    }

    /** The messages leave the proxy's URL out, since it may hold a password. */
    public static void configure(OkHttpClient.Builder http, HttpUrl address, Map<String, String> environment) {
        String name = address.isHttps() ? "HTTPS_PROXY" : "HTTP_PROXY";
        String setting = variable(name, environment);
        if (setting.isEmpty() || Addresses.isLoopback(address.host()) || isProxiedByTheJvm(address)) {
            return;
        }
        List<String> exemptions = List.of(
                variable("NO_PROXY", environment).toLowerCase(Locale.ROOT).split("[,\\s]+"));
        boolean socks = setting.matches("socks5h?://.*");
        HttpUrl url = HttpUrl.parse(
                socks
                        ? setting.replaceFirst("socks5h?", "http")
                        : setting.contains("://") ? setting : "http://" + setting);
        if (url == null || url.isHttps() || (socks && !url.username().isEmpty())) {
            if (isExempt(address, exemptions)) {
                return;
            }
            throw new InvalidInputException(name
                    + " is neither an http:// proxy nor a socks5:// one without a password. "
                    + "Give one like http://proxy.example.com:3128, or add " + address.host() + " to NO_PROXY.");
        }
        int port = socks && !setting.matches(".*:\\d+/?") ? 1080 : url.port();
        Proxy proxy = new Proxy(
                socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP, InetSocketAddress.createUnresolved(url.host(), port));
        http.proxySelector(new EnvironmentProxy(proxy, exemptions));
        if (!url.username().isEmpty()) {
            signIn(http, proxy, Credentials.basic(url.username(), url.password(), StandardCharsets.UTF_8));
        }
    }

    @Override
    public List<Proxy> select(URI target) {
        HttpUrl url = HttpUrl.get(target);
        return List.of(url == null || isExempt(url, exemptions) ? Proxy.NO_PROXY : proxy);
    }

    @Override
    public void connectFailed(URI target, SocketAddress address, IOException failure) {
        // There is no other proxy to turn to, and the request reports the failure.
    }

    private static void signIn(OkHttpClient.Builder http, Proxy proxy, String credentials) {
        // For a tunnel OkHttp asks ahead of any challenge. Asked again, the password was wrong.
        http.proxyAuthenticator((route, response) -> response.request().header(AUTHORIZATION) == null
                        && response.request().method().equals("CONNECT")
                ? response.request()
                        .newBuilder()
                        .header(AUTHORIZATION, credentials)
                        .build()
                : null);
        // Plain HTTP has no tunnel, and a write cannot be sent again after a challenge.
        http.addNetworkInterceptor(chain -> {
            Request request = chain.request();
            boolean toProxy = !request.isHttps()
                    && Optional.ofNullable(chain.connection())
                            .filter(used -> used.route().proxy().equals(proxy))
                            .isPresent();
            return chain.proceed(
                    toProxy
                            ? request.newBuilder()
                                    .header(AUTHORIZATION, credentials)
                                    .build()
                            : request);
        });
    }

    private static boolean isProxiedByTheJvm(HttpUrl address) {
        ProxySelector jvm = ProxySelector.getDefault();
        return jvm != null && jvm.select(address.uri()).stream().anyMatch(proxy -> proxy.type() != Proxy.Type.DIRECT);
    }

    private static boolean isExempt(HttpUrl url, List<String> exemptions) {
        return Addresses.isLoopback(url.host())
                || exemptions.stream().anyMatch(entry -> !entry.isEmpty() && matches(entry, url));
    }

    private static boolean matches(String entry, HttpUrl url) {
        Matcher range = RANGE.matcher(entry);
        if (range.matches()) {
            return sharePrefix(range.group(1), url.host(), Integer.parseInt(range.group(2)));
        }
        Matcher withPort = WITH_PORT.matcher(entry);
        if (withPort.matches() && !withPort.group(2).equals(Integer.toString(url.port()))) {
            return false;
        }
        String host = (withPort.matches() ? withPort.group(1) : entry).replaceAll("^\\*(?=\\.)|[\\[\\]]", "");
        return host.equals("*")
                || url.host().equals(host)
                || url.host().endsWith(host.startsWith(".") ? host : "." + host);
    }

    private static boolean sharePrefix(String network, String host, int bits) {
        byte[] first = literal(network);
        byte[] second = literal(host);
        return first.length > 0
                && first.length == second.length
                && new BigInteger(1, first).xor(new BigInteger(1, second)).bitLength()
                        <= first.length * Byte.SIZE - bits;
    }

    /** The bytes of an IP address, and none for a name, which is never looked up. */
    private static byte[] literal(String host) {
        try {
            return IP_ADDRESS.matcher(host).matches() ? InetAddress.getAllByName(host)[0].getAddress() : new byte[0];
        } catch (UnknownHostException malformed) {
            return new byte[0];
        }
    }

    private static String variable(String name, Map<String, String> environment) {
        return Stream.of(name, name.toLowerCase(Locale.ROOT))
                .map(spelling -> environment.getOrDefault(spelling, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }
}
