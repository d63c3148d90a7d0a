package dev.waybill.tfe.internal.discovery;

import dev.waybill.core.InvalidInputException;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Finds the server by the conventions of go-tfe and the tfe provider. */
public final class Addresses {
    private static final String HCP_TERRAFORM = "https://app.terraform.io";
    private static final Set<String> PATHS = Set.of("/", "/api/v2", "/api/v2/");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|::1|127(\\.\\d{1,3}){3}");

    private Addresses() {}

    public static HttpUrl resolve(@Nullable URI explicit, Map<String, String> environment, boolean allowPlainHttp) {
        String address = environment.getOrDefault("TFE_ADDRESS", "").strip();
        String hostname = environment.getOrDefault("TFE_HOSTNAME", "").strip();
        if (explicit != null) {
            return origin(explicit.toString(), "The address", allowPlainHttp);
        }
        if (!address.isEmpty()) {
            return origin(address, "TFE_ADDRESS", allowPlainHttp);
        }
        if (hostname.contains("://")) {
            throw new InvalidInputException("TFE_HOSTNAME holds a URL. Give a bare host, or set TFE_ADDRESS instead.");
        }
        return origin(hostname.isEmpty() ? HCP_TERRAFORM : "https://" + hostname, "TFE_HOSTNAME", allowPlainHttp);
    }

    /** The messages leave the address out, since a malformed one may hold a password. */
    private static HttpUrl origin(String address, String source, boolean allowPlainHttp) {
        HttpUrl url = HttpUrl.parse(address);
        if (url == null) {
            throw new InvalidInputException(
                    source + " is not an HTTP or HTTPS URL. Give one like https://tfe.example.com.");
        }
        if (!PATHS.contains(url.encodedPath())
                || url.query() != null
                || url.fragment() != null
                || !(url.username() + url.password()).isEmpty()) {
            throw new InvalidInputException(
                    source + " has a path, a query or credentials. Give only the scheme, host and port.");
        }
        if (!url.isHttps() && !allowPlainHttp && !LOOPBACK.matcher(url.host()).matches()) {
            throw new InvalidInputException(source + " would send the token to " + url.host()
                    + " in the clear. Use https, or choose allowPlainHttp.");
        }
        return url.newBuilder().encodedPath("/").build();
    }
}
