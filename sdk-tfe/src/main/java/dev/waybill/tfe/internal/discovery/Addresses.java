package dev.waybill.tfe.internal.discovery;

import dev.waybill.core.InvalidInputException;
import java.net.URI;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Finds the server by the conventions of go-tfe and the tfe provider. */
public final class Addresses {
    private static final String HCP_TERRAFORM = "https://app.terraform.io";
    private static final Pattern LOOPBACK = Pattern.compile("localhost|::1|127(\\.\\d{1,3}){3}");

    private Addresses() {}

    public static HttpUrl resolve(@Nullable URI explicit, Map<String, String> environment, boolean allowPlainHttp) {
        String address = environment.getOrDefault("TFE_ADDRESS", "").strip();
        String hostname = environment.getOrDefault("TFE_HOSTNAME", "").strip();
        if (explicit != null) {
            return checked(explicit.toString(), "The address", allowPlainHttp);
        }
        if (!address.isEmpty()) {
            return checked(address, "TFE_ADDRESS", allowPlainHttp);
        }
        if (hostname.contains("://")) {
            throw new InvalidInputException("TFE_HOSTNAME holds a URL. Give a bare host, or set TFE_ADDRESS instead.");
        }
        return checked(hostname.isEmpty() ? HCP_TERRAFORM : "https://" + hostname, "TFE_HOSTNAME", allowPlainHttp);
    }

    static boolean isLoopback(String host) {
        return LOOPBACK.matcher(host).matches();
    }

    /** The messages leave the address out, since a malformed one may hold a password. */
    private static HttpUrl checked(String address, String source, boolean allowPlainHttp) {
        HttpUrl url = HttpUrl.parse(address);
        if (url == null) {
            throw new InvalidInputException(
                    source + " is not an HTTP or HTTPS URL. Give one like https://tfe.example.com.");
        }
        if (url.query() != null || url.fragment() != null || !(url.username() + url.password()).isEmpty()) {
            throw new InvalidInputException(
                    source + " has a query or credentials. Give only the scheme, host, port and path.");
        }
        if (!url.isHttps() && !allowPlainHttp && !isLoopback(url.host())) {
            throw new InvalidInputException(source + " would send the token to " + url.host()
                    + " in the clear. Use https, or choose allowPlainHttp.");
        }
        return url;
    }
}
