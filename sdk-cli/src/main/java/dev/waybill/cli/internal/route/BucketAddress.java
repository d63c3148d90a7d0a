package dev.waybill.cli.internal.route;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.gitstate.BucketStateStore;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Opens {@code s3://BUCKET/PATH} as the AWS CLI would. What the variables leave out, the AWS SDK looks for itself. */
final class BucketAddress {
    private static final String SCHEME = "s3://";

    private BucketAddress() {}

    static boolean matches(String url) {
        return url.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
    }

    static BucketStateStore.Builder storeBuilder(String url, Map<String, String> environment) {
        String[] parts = url.substring(SCHEME.length()).split("/", 2);
        BucketStateStore.Builder store = BucketStateStore.builder(parts[0]).path(parts.length > 1 ? parts[1] : "");
        first(environment, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
                .map(BucketAddress::endpoint)
                .ifPresent(store::endpoint);
        first(environment, "AWS_REGION", "AWS_DEFAULT_REGION").ifPresent(store::region);
        Optional<String> id = first(environment, "AWS_ACCESS_KEY_ID");
        Optional<Secret> secret = first(environment, "AWS_SECRET_ACCESS_KEY").map(Secret::of);
        Optional<Secret> token = first(environment, "AWS_SESSION_TOKEN").map(Secret::of);
        if (id.isPresent() != secret.isPresent()) {
            throw new InvalidInputException(
                    "Only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY is set. Set both, or neither.");
        }
        if (id.isEmpty()) {
            return store;
        }
        return token.isPresent()
                ? store.credentials(id.get(), secret.orElseThrow(), token.get())
                : store.credentials(id.get(), secret.orElseThrow());
    }

    private static URI endpoint(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new InvalidInputException("AWS_ENDPOINT_URL is not an address: " + e.getReason() + ". Correct it.");
        }
    }

    private static Optional<String> first(Map<String, String> environment, String... names) {
        return Stream.of(names)
                .map(name -> environment.getOrDefault(name, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
