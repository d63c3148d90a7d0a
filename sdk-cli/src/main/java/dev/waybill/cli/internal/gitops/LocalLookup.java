package dev.waybill.cli.internal.gitops;

import static java.util.stream.Collectors.groupingBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitSource;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.TerraformManifest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Stands in for a cluster: the sources that were given, and a state file for each manifest that names no backend.
 *
 * @param otherwise stands for whatever {@code named} does not
 * @param named by {@code [[KIND/]NAMESPACE/]NAME}
 */
public record LocalLookup(
        Optional<Source> otherwise,
        Map<String, Source> named,
        Path stateDirectory,
        boolean allowsCrossNamespaceReferences)
        implements ManifestLookup {
    /** Terraform also makes {@code .NAME.tfstate.lock.info}, and a file's name has 255 bytes. */
    private static final int LONGEST_NAME = 255 - "..tfstate.lock.info".length();

    @Override
    public Source source(SourceReference reference) {
        return nameFor(reference)
                .map(named::get)
                .or(() -> otherwise)
                .or(() -> reference.gitAddress().map(address -> GitSource.parse(address, accessTo(reference))))
                .orElseThrow(() ->
                        new InvalidInputException("Give --source or --source-for to stand for " + reference + "."));
    }

    private static GitAccess accessTo(SourceReference reference) {
        GitAccess.Builder access = GitAccess.builder();
        reference.sshKey().map(GitCredentials::sshKey).ifPresent(access::credentials);
        reference.knownHosts().ifPresent(access::knownHosts);
        return access.build();
    }

    @Override
    public Backend defaultBackend(TerraformManifest manifest) {
        return Backend.local(stateDirectory
                .resolve(manifest.namespace())
                .resolve(Digests.fitted(manifest.name(), LONGEST_NAME) + ".tfstate"));
    }

    /** One repository that is applied over the state of another destroys what that one made. */
    void requireUnambiguous(List<TerraformManifest> manifests, boolean oneForAll) {
        Map<Optional<String>, List<SourceReference>> byName = manifests.stream()
                .map(TerraformManifest::source)
                // A module that is in its manifest, or in a ConfigMap, takes no source.
                .filter(source -> !source.kind().equals("Terraform")
                        || source.gitAddress().isPresent())
                .distinct()
                .collect(groupingBy(this::nameFor));
        for (String name : named.keySet()) {
            List<SourceReference> matches = byName.getOrDefault(Optional.of(name), List.of());
            if (matches.isEmpty() || differ(matches)) {
                throw new InvalidInputException(
                        "--source-for " + name + " must fit one of the manifests' sources, but fits " + matches
                                + ". Give it as KIND/NAMESPACE/NAME.");
            }
        }
        List<SourceReference> rest = byName.getOrDefault(Optional.empty(), List.of());
        if (otherwise.isPresent() && !oneForAll && differ(rest)) {
            throw new InvalidInputException("--source would stand for sources that differ: " + rest
                    + ". Give each with --source-for NAME=DIR_OR_URL, or add --one-source if it does hold them all.");
        }
    }

    private static boolean differ(List<SourceReference> references) {
        return references.stream()
                        .map(reference -> reference
                                .gitAddress()
                                .map(address -> address.replaceFirst("^git::", ""))
                                .orElse(reference.toString()))
                        .distinct()
                        .count()
                > 1;
    }

    private Optional<String> nameFor(SourceReference reference) {
        String inNamespace = reference.namespace() + "/" + reference.name();
        return Stream.of(reference.kind() + "/" + inNamespace, inNamespace, reference.name())
                .filter(named::containsKey)
                .findFirst();
    }
}
