package dev.waybill.cli.internal.gitops;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitSource;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.TerraformManifest;
import java.nio.file.Path;
import java.util.Optional;

/** Stands in for a cluster: one source for every reference, and a state file for each manifest that names no backend. */
public record LocalLookup(Optional<Source> everySource, Path stateDirectory) implements ManifestLookup {

    @Override
    public Source source(SourceReference reference) {
        return everySource
                .or(() -> reference.gitAddress().map(address -> GitSource.parse(address, GitAccess.anonymous())))
                .orElseThrow(() -> new InvalidInputException("Give --source to stand for " + reference + "."));
    }

    @Override
    public Backend defaultBackend(TerraformManifest manifest) {
        return Backend.local(stateDirectory.resolve(manifest.namespace()).resolve(manifest.name() + ".tfstate"));
    }
}
