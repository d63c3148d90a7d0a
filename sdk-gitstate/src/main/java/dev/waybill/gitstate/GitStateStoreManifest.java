package dev.waybill.gitstate;

import static dev.waybill.gitstate.StoreManifests.check;
import static dev.waybill.gitstate.StoreManifests.text;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.gitstate.internal.transport.GitUrl;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Kratix's {@code GitStateStore} resource, from which a {@link GitStateStore} can be built with Kratix's defaults.
 *
 * <pre>{@code
 * GitStateStoreManifest manifest = GitStateStoreManifest.readAll(Path.of("statestore.yaml")).get(0);
 * GitStateStore store = manifest.storeBuilder(Path.of("/var/run/secrets/git")).build();
 * }</pre>
 *
 * <p>Immutable: each {@code with} method returns a changed copy.
 */
public final class GitStateStoreManifest {
    private static final String KIND = "GitStateStore";

    private final Spec spec;
    private final GitAccess base;
    private final @Nullable URI gitHubApi;

    private GitStateStoreManifest(Spec spec, GitAccess base, @Nullable URI gitHubApi) {
        this.spec = spec;
        this.base = base;
        this.gitHubApi = gitHubApi;
    }

    /**
     * Reads every GitStateStore in a YAML or JSON file, or in a directory of them. Other kinds are skipped.
     *
     * @throws InvalidInputException naming file and field, if one is invalid, two share a name, or there is none
     */
    public static List<GitStateStoreManifest> readAll(Path fileOrDirectory) {
        return StoreManifests.readAll(fileOrDirectory, KIND, GitStateStoreManifest::fromManifest);
    }

    /**
     * Reads one manifest.
     *
     * @throws InvalidInputException naming every field that is invalid, unknown or not supported
     */
    public static GitStateStoreManifest fromManifest(Value manifest) {
        Spec spec = StoreManifests.read(manifest, KIND, Spec::read);
        return new GitStateStoreManifest(spec, GitAccess.anonymous(), null);
    }

    /** The name by which Destinations refer to the store. */
    public String name() {
        return spec.name();
    }

    /** The Secret that holds the credentials; empty if the manifest names none. */
    public Optional<String> secretName() {
        return Optional.of(spec.secretName()).filter(name -> !name.isEmpty());
    }

    /** That Secret's namespace, which is {@code default} unless the manifest names another. */
    public String secretNamespace() {
        return spec.secretNamespace();
    }

    /** Adds what a manifest cannot say, such as an authority or a timeout. The Secret's keys win over these settings. */
    public GitStateStoreManifest withAccess(GitAccess access) {
        return new GitStateStoreManifest(spec, access, gitHubApi);
    }

    /** For {@code authMethod: githubApp}, an {@linkplain GitHubApp.Builder#apiAddress API address} other than GitHub's public one. */
    public GitStateStoreManifest withGitHubApi(URI address) {
        return new GitStateStoreManifest(spec, base, address);
    }

    /**
     * A builder with the manifest's URL, branch, path and author, and credentials from its Secret's decoded keys.
     *
     * @throws InvalidInputException naming a key that the {@code authMethod} needs and the Secret lacks
     */
    public GitStateStore.Builder storeBuilder(Map<String, Secret> secretKeys) {
        Map<String, Secret> keys = Map.copyOf(secretKeys);
        return filled(keys.isEmpty() && secretName().isEmpty() ? null : key -> Optional.ofNullable(keys.get(key)));
    }

    /**
     * As {@link #storeBuilder(Map)}, for a Secret mounted as a directory with a file for each key. Credentials are read
     * again for each fetch and push, so they can rotate; {@code knownHosts} is read once.
     */
    public GitStateStore.Builder storeBuilder(Path mountedSecret) {
        return filled(StoreSecret.filesIn(mountedSecret));
    }

    @Override
    public String toString() {
        return KIND + " " + spec.name();
    }

    private GitStateStore.Builder filled(@Nullable Function<String, Optional<Secret>> keys) {
        GitAccess access = keys == null
                ? base
                : new StoreSecret(toString(), spec.authMethod(), keys).addTo(base, spec.url(), gitHubApi);
        return GitStateStore.builder(spec.url())
                .access(access)
                .branch(spec.branch())
                .path(spec.path())
                .author(spec.authorName(), spec.authorEmail());
    }

    private record Spec(
            String name,
            String url,
            String branch,
            String path,
            String authMethod,
            String secretName,
            String secretNamespace,
            String authorName,
            String authorEmail) {

        static Spec read(String name, Fields fields) {
            String url = fields.requiredString("url");
            Optional<Fields> secret = fields.object("secretRef");
            Optional<Fields> author = fields.object("gitAuthor");
            Spec spec = new Spec(
                    name,
                    url,
                    text(Optional.of(fields), "branch", "main"),
                    text(Optional.of(fields), "path", ""),
                    text(Optional.of(fields), "authMethod", StoreSecret.BASIC),
                    secret.map(ref -> ref.requiredString("name")).orElse(""),
                    text(secret, "namespace", "default"),
                    text(author, "name", "kratix"),
                    text(author, "email", ""));
            if (fields.bool("insecure").orElse(false)) {
                fields.problem(
                        "insecure",
                        "is not supported: certificates are always verified. Set it to false, and trust a private authority through withAccess");
            }
            if (!StoreSecret.METHODS.contains(spec.authMethod())) {
                fields.problem("authMethod", "must be one of " + String.join(", ", StoreSecret.METHODS));
            } else if (!url.isEmpty()) {
                check(fields, "url", spec::checkUrl);
            }
            GitStateStore.Builder trial = GitStateStore.builder(url);
            check(fields, "branch", () -> trial.branch(spec.branch()));
            check(fields, "path", () -> trial.path(spec.path()));
            check(fields, "gitAuthor", () -> trial.author(spec.authorName(), spec.authorEmail()));
            return spec;
        }

        @Override
        public String toString() {
            return name;
        }

        private void checkUrl() {
            boolean ssh = GitUrl.parse(url).protocol() == GitUrl.Protocol.SSH;
            if (ssh != authMethod.equals(StoreSecret.SSH)) {
                throw new InvalidInputException("authMethod " + authMethod + " needs an " + (ssh ? "HTTPS" : "SSH")
                        + " address. Change one of the two.");
            }
        }
    }
}
