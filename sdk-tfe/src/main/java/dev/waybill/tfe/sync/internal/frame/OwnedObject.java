package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Durations;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.ApiObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Decides which object on the server a spec stands for: the one with the remembered id, one whose creation was begun
 * but never recorded, or one to adopt. A name alone never makes an object ours.
 *
 * @param byId reads the object, and gives empty for a 404
 * @param madeByUs can rule out an object that appeared under a name which we were about to take
 */
public record OwnedObject(
        Session session,
        RefKind kind,
        Function<String, Optional<? extends ApiObject>> byId,
        Predicate<ApiObject> madeByUs) {
    /** Covers a slow request, and the difference between our clock and the server's. */
    public static final Duration CREATION_WINDOW = Duration.ofMinutes(5);

    private static final String CREATING = "creating";
    private static final String CREATING_AT = "creatingAt";

    /** The object that the state owns, if it still exists. */
    public Optional<ApiObject> findOwned() {
        Memory memory = session.memory();
        Optional<ApiObject> owned = session.findId()
                .<ApiObject>flatMap(byId)
                .or(() -> memory.text(CREATING)
                        .flatMap(this::byName)
                        .filter(madeByUs)
                        .filter(this::appearedWithOurRequest));
        owned.ifPresent(this::own);
        return owned;
    }

    public boolean exists() {
        return findOwned().isPresent();
    }

    /** The object to sync, or empty if it must be created. */
    public Optional<ApiObject> locate(boolean adopt) {
        Optional<ApiObject> owned = findOwned();
        if (owned.isPresent()) {
            return owned;
        }
        Optional<ApiObject> namesake = byName(session.spec().name());
        if (namesake.isPresent() && !adopt) {
            throw session.values().conflict(session.spec(), namesake.get().id());
        }
        // Whatever was remembered belonged to an object that has gone.
        session.memory().keys().stream()
                .filter(key ->
                        !List.of("version", "kind", "organization", "salt").contains(key))
                .forEach(session.memory()::remove);
        namesake.ifPresent(found -> {
            own(found);
            session.add(Step.of(ChangeAction.UPDATE, subject(), List.of("adopt " + found.id()), () -> {}));
        });
        return namesake;
    }

    /** Plans the creation, after {@link #locate} found nothing. Later steps can then use {@link Session#id()}. */
    public void planCreation(List<String> details, Supplier<ApiObject> create, Consumer<ApiObject> describe) {
        Memory memory = session.memory();
        Runnable creation = () -> {
            ApiObject created = create.get();
            describe.accept(created);
            own(created);
        };
        // A 404 can also mean a token that has lost its rights, so a refused creation must not cost us the old id.
        session.add(Step.of(ChangeAction.CREATE, subject(), details, creation)
                .withIntent(
                        () -> {
                            memory.put(CREATING, session.spec().name());
                            memory.put(CREATING_AT, session.api().clock().instant());
                        },
                        session::restoreMemory));
    }

    /**
     * Plans an object whose only setting is its name.
     *
     * @param describe is given the object as it is found, created or renamed
     */
    public void planNamed(
            boolean adopt, Supplier<ApiObject> create, Supplier<ApiObject> rename, Consumer<ApiObject> describe) {
        Optional<ApiObject> found = locate(adopt);
        if (found.isEmpty()) {
            planCreation(List.of(), create, describe);
            return;
        }
        describe.accept(found.get());
        Value named = Value.emptyMap().with("name", session.spec().name());
        Diff diff = Diff.between(named, found.get().attributes());
        if (!diff.isEmpty()) {
            session.add(Step.of(ChangeAction.UPDATE, subject(), diff.lines(), () -> {
                ApiObject renamed = rename.get();
                describe.accept(renamed);
                new Readback(session, subject(), session.memory()).check(named, renamed.attributes());
            }));
        }
    }

    public String subject() {
        return kind.noun + " " + session.spec().name();
    }

    private Optional<ApiObject> byName(String name) {
        return kind.find(session.api(), session.spec().organization(), name);
    }

    private void own(ApiObject object) {
        session.memory().put("id", object.id());
        session.memory().remove(CREATING);
        session.memory().remove(CREATING_AT);
    }

    /** Our request may never have arrived, and someone else may have taken the name since. Old servers give no time. */
    private boolean appearedWithOurRequest(ApiObject object) {
        Optional<Instant> sent = session.memory().find(CREATING_AT).map(Value::asInstant);
        Optional<Instant> created = object.attributes().find("created-at").map(Value::asInstant);
        return sent.isEmpty() || created.isEmpty() || Durations.areWithin(CREATION_WINDOW, sent.get(), created.get());
    }
}
