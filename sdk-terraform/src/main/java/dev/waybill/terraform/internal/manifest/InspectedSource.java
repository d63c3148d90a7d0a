package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Source;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.internal.module.ModuleFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A manifest's source for one request, which looks at the module on its way to the engine. */
final class InspectedSource implements Source {
    private static final String TEMPLATE = "main.tf.tpl";

    private final ManifestSpec spec;
    private final Source source;
    private volatile Predicate<String> mayBeDeclared = output -> true;

    InspectedSource(ManifestSpec spec, Source source) {
        this.spec = spec;
        this.source = source;
    }

    @Override
    public String checkOut(Target target) {
        Path module = target.directory().resolve(spec.options.path);
        String revision = source.checkOut(target);
        if (spec.isTfControllers && Files.exists(module.resolve(TEMPLATE), LinkOption.NOFOLLOW_LINKS)) {
            throw new InvalidManifestException(
                    "The module of " + spec + " at " + Text.quote(spec.options.path) + " has a " + TEMPLATE
                            + ", which tf-controller renders as main.tf. Here it is not rendered, and a plan would destroy what it describes."
                            + " Commit the rendered main.tf in its place, or rename the file if it serves another purpose.");
        }
        if (!listed().isEmpty() && Files.isDirectory(module)) {
            try {
                mayBeDeclared = ModuleFiles.outputs(module)::contains;
            } catch (IOException e) {
                throw Disk.unreadable(module, e);
            }
        }
        return revision;
    }

    /** For a result that was worked out elsewhere, from a checkout that an earlier request made. */
    void inspectIfAnyIsMissingFrom(Outputs stored) {
        if (!stored.names().containsAll(listed())) {
            try (TempDirectory checkout = TempDirectory.create("source")) {
                checkOut(Target.of(checkout.path()).withUnusableListener((path, problem) -> {}));
            }
        }
    }

    /** Terraform stores no null output. This adds those that the manifest lists, to tell them from misspelt ones. */
    Outputs withNulls(Outputs stored) {
        List<Output> all = new ArrayList<>();
        listed().stream().filter(mayBeDeclared).forEach(name -> all.add(Output.of(name, null)));
        stored.forEach(all::add);
        return Outputs.of(all);
    }

    private Collection<String> listed() {
        return spec.outputs.map(OutputsTarget::keys).orElse(Map.of()).values();
    }
}
