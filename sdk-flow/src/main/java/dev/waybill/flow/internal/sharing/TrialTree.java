package dev.waybill.flow.internal.sharing;

import dev.waybill.core.Source;
import dev.waybill.core.internal.Disk;
import dev.waybill.flow.internal.engine.Root;
import dev.waybill.flow.internal.files.RootFiles;
import dev.waybill.flow.internal.files.SharedRootRules;
import dev.waybill.terraform.Inputs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The repository as some changes would leave it, made ready for a plan that must affect nothing else. */
final class TrialTree implements Source {
    private final Root root;
    private final List<Change> changes;
    private final boolean shared;
    private final String id = UUID.randomUUID().toString().substring(0, 8);
    private final Map<String, String> objections = new ConcurrentHashMap<>();

    private volatile Optional<String> tip = Optional.empty();

    TrialTree(Root root, List<Change> changes, boolean shared) {
        this.root = root;
        this.changes = changes;
        this.shared = shared;
    }

    /** Under names of the trial's own, so that a run which starts meanwhile still gets the secrets that are in force. */
    Inputs secrets() {
        Inputs.Builder renamed = Inputs.builder();
        for (Change change : changes) {
            change.secrets()
                    .names()
                    .forEach(name -> renamed.putSensitive(
                            name + suffix(), change.secrets().reveal(name)));
        }
        return renamed.build();
    }

    /** Why the change was left out of the checkout. Only a checkout can tell, since it takes the module's files. */
    Optional<String> objectionTo(Change change) {
        return Optional.ofNullable(objections.get(change.owner()));
    }

    /** The commit that was last checked out. */
    Optional<String> tip() {
        return tip;
    }

    @Override
    public String checkOut(Target target) {
        Path checkout = target.directory().toAbsolutePath().normalize();
        tip = root.head().map(head -> root.store().source().checkOut(target));
        Path directory = checkout.resolve(root.directory()).normalize();
        for (Change change : changes) {
            Optional<String> objection = shared
                    ? SharedRootRules.objection(change.before(), change.after(), checkout, directory)
                    : Optional.empty();
            objection.ifPresent(reason -> objections.put(change.owner(), reason));
            // A request's own root is destroyed with its files in place.
            if (objection.isEmpty() && (shared || !change.leaves())) {
                write(change, checkout, directory);
            }
        }
        if (shared) {
            Root.KEEPER.writeTo(directory);
        }
        return tip.orElse("") + "+" + id;
    }

    private void write(Change change, Path checkout, Path directory) {
        change.edits().forEach((path, content) -> {
            Path file = Disk.resolveInside(checkout, path);
            content.ifPresentOrElse(bytes -> Disk.writeAtomically(file, bytes), () -> Disk.deleteTree(file));
        });
        RootFiles own = shared ? SharedRootRules.withProbes(change.before(), change.after()) : change.after();
        own.withSecretsRenamed(suffix()).files().writeTo(directory);
    }

    private String suffix() {
        return "_c" + id;
    }
}
