package dev.waybill.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Source;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.manifest.ManifestSpec;
import dev.waybill.terraform.internal.workdir.StoredDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Guards a manifest's plans until its state has first matched it in an engine's directory. A state does not say who
 * wrote it, and a job may start with a new directory each time, so a plan is held only for a reason: the manifest's
 * status or finalizer, a variable to which tf-controller would have given another value, or files that Flux kept from it.
 */
final class ManifestTakeover {
    /** Where tf-controller puts a manifest's variables. A file that sorts later beats it. */
    private static final String UPSTREAMS_VARIABLES = "generated.auto.tfvars.json";

    private final ManifestSpec spec;
    private final CliEngine engine;
    private final StoredDocument settled;
    private volatile boolean sourceReadsDifferently;

    ManifestTakeover(ManifestSpec spec, CliEngine engine) {
        this.spec = spec;
        this.engine = engine;
        settled = engine.settledMarkOf(spec.id());
    }

    UnitRequest guarding(UnitRequest request) {
        if (request.isPlanOnly() || !(spec.suggestsTakeover() || spec.isTfControllers()) || settled.exists()) {
            return request;
        }
        return request.withApproval(plan -> {
            Decision decision = request.approval().decide(plan);
            return (spec.suggestsTakeover() || sourceReadsDifferently) && !settled.exists()
                    ? spec.history.onFirstPlan(plan, decision)
                    : decision;
        });
    }

    /** The engine's unit, from which this learns what it needs. */
    Unit unitOf(UnitDescription description, Source source) {
        Unit unit = engine.unitOf(description, target -> {
            String revision = source.checkOut(target);
            Path module = target.directory().resolve(description.path());
            sourceReadsDifferently = spec.isTfControllers()
                    && !settled.exists()
                    && (hasSourceIgnore(target.directory(), module)
                            || (spec.givesTfControllerVariables() && setsAnyVariable(module, description)));
            return revision;
        });
        return new Unit() {
            @Override
            public UnitResult run(UnitRequest request) {
                UnitResult result = unit.run(request);
                if (result.succeeded() && !settled.exists()) {
                    refuseToDestroyNothing(request, result);
                    settled.write(Map.of());
                }
                return result;
            }

            @Override
            public Outputs outputs() {
                return unit.outputs();
            }
        };
    }

    private void refuseToDestroyNothing(UnitRequest request, UnitResult result) {
        if (request.isDestroy()
                && result.status().equals(UnitStatus.UNCHANGED)
                && spec.history.wasApplied()
                && !spec.wantsNothingToExist) {
            throw new UnitException(
                    spec + " was applied by another controller, but its state is empty here, so nothing"
                            + " was destroyed. Give it the backend that holds its state, or remove its status if its resources are gone.");
        }
    }

    private static boolean hasSourceIgnore(Path top, Path module) {
        return Stream.iterate(module, directory -> directory != null && directory.startsWith(top), Path::getParent)
                .anyMatch(directory -> Files.exists(directory.resolve(".sourceignore")));
    }

    private static boolean setsAnyVariable(Path module, UnitDescription description) {
        if (!Files.isDirectory(module)) {
            return false;
        }
        if (Files.exists(module.resolve(UPSTREAMS_VARIABLES))) {
            return true; // There it was overwritten, and here it is read.
        }
        List<Pattern> assignments = description.variables().stream()
                .flatMap(layer -> layer.values().names().stream())
                .map(name -> Pattern.compile("(?m)(^[ \t]*|\")" + Pattern.quote(name) + "\"?[ \t]*[=:]"))
                .toList();
        try (Stream<Path> files = Files.list(module)) {
            for (Path file :
                    files.filter(ManifestTakeover::beatsUpstreamsVariables).toList()) {
                String text = Text.withoutBom(new String(Files.readAllBytes(file), UTF_8));
                if (assignments.stream()
                        .anyMatch(assignment -> assignment.matcher(text).find())) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw Disk.unreadable(module, e);
        }
    }

    private static boolean beatsUpstreamsVariables(Path file) {
        String name = file.getFileName().toString();
        return (name.endsWith(".auto.tfvars") || name.endsWith(".auto.tfvars.json"))
                && name.compareTo(UPSTREAMS_VARIABLES) > 0
                && Files.isRegularFile(file);
    }
}
