package dev.waybill.flow.internal.sharing;

import dev.waybill.core.Source;
import dev.waybill.core.internal.Disk;
import dev.waybill.flow.internal.engine.Root;
import dev.waybill.flow.internal.engine.RootSource;
import dev.waybill.flow.internal.files.RootFiles;
import dev.waybill.flow.internal.files.SharedRootRules;
import dev.waybill.terraform.Inputs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** What a root reads of its store, as some changes would leave it, made ready for a plan that must affect nothing else. */
final class TrialTree implements Source {
    private final Root root;
    private final RootSource.Need need;
    private final List<Change> changes;
    private final boolean shared;
    private final String id = UUID.randomUUID().toString().substring(0, 8);
    private final Map<String, String> objections = new ConcurrentHashMap<>();

    private volatile Optional<String> tip = Optional.empty();

    TrialTree(Root root, RootSource.Need need, List<Change> changes, boolean shared) {
        this.need = need;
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
        Path directory = checkout.resolve(root.directory()).normalize();
        // A request's own root is destroyed with its files in place.
        List<Change> made = changes.stream()
                .filter(change -> objectionTo(change).isEmpty() && (shared || !change.leaves()))
                .toList();
        Map<String, Optional<byte[]>> edits = new HashMap<>();
        made.forEach(change -> edits.putAll(change.edits()));
        Map<String, String> unusable = new TreeMap<>();
        tip = root.head()
                .map(head -> new RootSource(root, need, edits).checkOut(target.withUnusableListener(unusable::put)));

        for (Change change : shared ? made : List.<Change>of()) {
            SharedRootRules.objection(change.before(), change.after(), checkout, directory)
                    .ifPresent(reason -> objections.put(change.owner(), reason));
        }
        if (made.stream().anyMatch(change -> objectionTo(change).isPresent())) {
            // Its earlier version stays, and may read what the new one does not.
            Disk.list(checkout).forEach(Disk::deleteTree);
            return checkOut(target);
        }
        unusable.forEach(target::leaveOut);
        made.forEach(change -> write(change, checkout, directory));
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
