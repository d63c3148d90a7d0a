package dev.waybill.kubernetes.internal.source;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads a Flux {@code GitRepository} that has no artifact, so that its URL can be fetched directly. */
public final class FluxGitRepository {
    private static final String NEEDS_FLUX = "only Flux does that, and it has published no artifact";

    private FluxGitRepository() {}

    /** {@code secrets} finds a Secret of the repository's namespace by name. */
    public static GitSource.Builder read(Value repository, Function<String, Optional<Map<String, Secret>>> secrets) {
        Fields spec = Fields.of(repository.get("spec"));
        String url = spec.requiredString("url");
        // The controller polls all sources at one pace, and accessFrom concerns other namespaces.
        spec.ignore("interval", "accessFrom");
        List.of("verify", "include", "ignore", "sparseCheckout", "proxySecretRef", "serviceAccountName")
                .forEach(key -> spec.refuse(key, NEEDS_FLUX));
        if (spec.bool("recurseSubmodules").orElse(false)) {
            spec.refuse("recurseSubmodules", NEEDS_FLUX);
        }
        if (!spec.string("provider").orElse("generic").equals("generic")) {
            spec.refuse("provider", NEEDS_FLUX);
        }
        if (spec.bool("suspend").orElse(false)) {
            spec.problem("suspend", "is set and there is no artifact, so there is nothing to read; resume the source");
        }
        GitAccess.Builder access = GitAccess.builder();
        spec.duration("timeout").ifPresent(access::timeout);
        Optional<String> secretName = spec.object("secretRef").map(ref -> ref.requiredString("name"));
        Function<GitSource.Builder, GitSource.Builder> revision =
                spec.object("ref").flatMap(FluxGitRepository::revision).orElse(source -> source.branch("master"));
        spec.finish();
        secretName.ifPresent(name -> {
            String secret = "Secret " + Text.quote(name) + ", which "
                    + repository.get("spec.secretRef").location() + " names,";
            Map<String, Secret> keys = secrets.apply(name)
                    .orElseThrow(() ->
                            new InvalidInputException(secret + " does not exist. Create it or correct the name."));
            authenticate(access, secret, keys);
        });
        // Flux leaves submodules out unless it is asked for them.
        return revision.apply(GitSource.builder(url).access(access.build()).skipSubmodules(true));
    }

    /** Flux's order: commit, name, semver, tag, branch. */
    private static Optional<Function<GitSource.Builder, GitSource.Builder>> revision(Fields ref) {
        Optional<String> commit = text(ref, "commit");
        Optional<String> name = text(ref, "name");
        Optional<String> tag = text(ref, "tag");
        Optional<String> branch = text(ref, "branch");
        if (text(ref, "semver").isPresent() && commit.isEmpty() && name.isEmpty()) {
            ref.refuse("semver", NEEDS_FLUX);
        }
        return commit.<Function<GitSource.Builder, GitSource.Builder>>map(id -> source -> source.commit(id))
                .or(() -> name.map(full -> source -> source.ref(full)))
                .or(() -> tag.map(label -> source -> source.tag(label)))
                .or(() -> branch.map(label -> source -> source.branch(label)));
    }

    private static Optional<String> text(Fields fields, String key) {
        return fields.string(key).filter(text -> !text.isEmpty());
    }

    private static void authenticate(GitAccess.Builder access, String secret, Map<String, Secret> keys) {
        for (String key : List.of("tls.crt", "githubAppID")) {
            if (keys.containsKey(key)) {
                throw new InvalidInputException(secret + " has the key " + key + ", but " + NEEDS_FLUX + ".");
            }
        }
        Optional<Secret> authority = line(keys, "ca.crt").or(() -> line(keys, "caFile"));
        authority.map(Secret::reveal).ifPresent(access::caCertificates);
        line(keys, "known_hosts").map(Secret::reveal).ifPresent(access::knownHosts);
        Optional<Secret> password = line(keys, "password");
        Optional<GitCredentials> credentials = line(keys, "identity")
                .map(key -> password.map(passphrase -> GitCredentials.sshKey(key, passphrase))
                        .orElseGet(() -> GitCredentials.sshKey(key)))
                .or(() -> line(keys, "username")
                        .flatMap(user -> password.map(word -> GitCredentials.basic(user.reveal(), word))))
                .or(() -> line(keys, "bearerToken").map(GitCredentials::bearerToken));
        if (credentials.isEmpty() && authority.isEmpty()) {
            throw new InvalidInputException(secret + " needs username and password, bearerToken, or identity and"
                    + " known_hosts; its keys are " + keys.keySet());
        }
        credentials.ifPresent(access::credentials);
    }

    /** A value made with {@code echo} or an editor ends in a line break that is no part of it. */
    private static Optional<Secret> line(Map<String, Secret> keys, String key) {
        return Optional.ofNullable(keys.get(key))
                .map(value -> value.reveal().replaceAll("^\uFEFF|[\r\n]+\\z", ""))
                .filter(value -> !value.isEmpty())
                .map(Secret::of);
    }
}
