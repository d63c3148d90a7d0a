package dev.waybill.gitstate;

import static dev.waybill.gitstate.StoreManifests.check;
import static dev.waybill.gitstate.StoreManifests.text;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.gitstate.internal.bucket.BucketConnection;
import dev.waybill.gitstate.internal.dispatch.Store;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Kratix's {@code BucketStateStore} resource, from which a {@link BucketStateStore} can be built. Immutable.
 *
 * @since 0.2
 */
public final class BucketStateStoreManifest {
    private static final String ACCESS_KEY = "accessKey";
    private static final String IAM = "IAM";

    private final String name;
    private final String bucket;
    private final String endpoint;
    private final String path;
    private final boolean dualStack;
    private final String authMethod;
    private final String secretName;
    private final String secretNamespace;

    private BucketStateStoreManifest(String name, Fields fields) {
        Optional<Fields> secret = fields.object("secretRef");
        String host = fields.requiredString("endpoint");
        this.name = name;
        bucket = fields.requiredString("bucketName");
        endpoint = (fields.bool("insecure").orElse(false) ? "http://" : "https://") + host;
        path = text(Optional.of(fields), "path", "");
        dualStack = fields.bool("useDualStack").orElse(false);
        authMethod = text(Optional.of(fields), "authMethod", ACCESS_KEY);
        secretName = secret.map(ref -> ref.requiredString("name")).orElse("");
        secretNamespace = text(secret, "namespace", "default");

        if (!List.of(ACCESS_KEY, IAM).contains(authMethod)) {
            fields.problem("authMethod", "must be " + ACCESS_KEY + " or " + IAM);
        }
        if (!host.isEmpty() && !isHost(host)) {
            fields.problem(
                    "endpoint",
                    "must be a host and perhaps a port, with no scheme or path. For plain HTTP, set insecure");
        }
        if (!bucket.isEmpty()) {
            check(fields, "bucketName", () -> BucketStateStore.builder(bucket));
        }
        check(fields, "path", () -> StateStore.checkedPath(path));
    }

    private static boolean isHost(String text) {
        try {
            URI address = new URI("https://" + text);
            return address.getHost() != null
                    && address.getRawUserInfo() == null
                    && text.replaceFirst("/$", "").equals(address.getRawAuthority());
        } catch (URISyntaxException e) {
            return false;
        }
    }

    /**
     * Reads every BucketStateStore in a YAML or JSON file, or in a directory of them. Other kinds are skipped.
     *
     * @throws InvalidInputException naming file and field, if one is invalid, two share a name, or there is none
     */
    public static List<BucketStateStoreManifest> readAll(Path fileOrDirectory) {
        return StoreManifests.readAll(fileOrDirectory, Store.BUCKET, BucketStateStoreManifest::fromManifest);
    }

    /**
     * Reads one manifest.
     *
     * @throws InvalidInputException naming every field that is invalid or unknown
     */
    public static BucketStateStoreManifest fromManifest(Value manifest) {
        return StoreManifests.read(manifest, Store.BUCKET, BucketStateStoreManifest::new);
    }

    /** The name by which Destinations refer to the store. */
    public String name() {
        return name;
    }

    /** The Secret that holds the access key; empty if the manifest names none. */
    public Optional<String> secretName() {
        return Optional.of(secretName).filter(text -> !text.isEmpty());
    }

    /** That Secret's namespace, which is {@code default} unless the manifest names another. */
    public String secretNamespace() {
        return secretNamespace;
    }

    /**
     * A builder with the manifest's bucket, endpoint and path, and the access key from its Secret's decoded keys. With
     * {@code authMethod: IAM} they are not used, and the AWS SDK finds the role.
     *
     * @throws InvalidInputException naming a key that the Secret lacks
     */
    public BucketStateStore.Builder storeBuilder(Map<String, Secret> secretKeys) {
        Map<String, Secret> keys = Map.copyOf(secretKeys);
        return filled(key -> Optional.ofNullable(keys.get(key)));
    }

    /** As {@link #storeBuilder(Map)}, for a Secret mounted as a directory. It is read for each request, so the key can rotate. */
    public BucketStateStore.Builder storeBuilder(Path mountedSecret) {
        return filled(StoreSecret.filesIn(mountedSecret));
    }

    @Override
    public String toString() {
        return Store.BUCKET + " " + name;
    }

    private BucketStateStore.Builder filled(Function<String, Optional<Secret>> keys) {
        BucketStateStore.Builder builder = BucketStateStore.builder(bucket)
                .endpoint(URI.create(endpoint))
                .path(path)
                .dualStack(dualStack);
        if (authMethod.equals(IAM)) {
            return builder;
        }
        StoreSecret secret = new StoreSecret(toString(), authMethod, keys);
        // Once now, so that a missing key is reported before the first delivery.
        accessKey(secret);
        return builder.rotating(() -> accessKey(secret));
    }

    private static BucketConnection.AccessKey accessKey(StoreSecret secret) {
        return new BucketConnection.AccessKey(
                secret.required("accessKeyID").reveal(), secret.required("secretAccessKey"), null);
    }
}
