package dev.waybill.flow.internal.sharing;

import dev.waybill.flow.internal.engine.Failure;
import dev.waybill.flow.internal.files.SharedRootRules;
import dev.waybill.flow.internal.plans.OwnChanges;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitResult;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds out, in few plans, which of some changes that waited together are sound. They share one plan until it fails.
 * Then those that Terraform names are planned alone, and the rest together. If it names none, the root is planned
 * without them, to tell a root that was broken already, and then they are halved.
 *
 * <p>Others change the root between any two plans, and a fault may pass. So a change that Terraform does not name is
 * refused only if it fails alone both before and after a plan of the root without it.
 *
 * <p>Not thread-safe, and calls nothing: it says what to plan next, and is told what came of that.
 */
final class Triage {
    /** What earlier plans have shown of a trial's subjects. */
    enum Known {
        NOTHING,
        /** The root has planned without them. */
        ROOT_IS_SOUND,
        /** The one subject has failed alone, and after that the root has planned without it. */
        FAILED_ALONE
    }

    /**
     * @param failure if not null, the subjects failed so, and this trial is of the root without them
     */
    record Trial(
            List<Change> subjects, Known known, @Nullable Failure failure) {
        static Trial of(List<Change> subjects, Known known) {
            return new Trial(subjects, known, null);
        }

        List<Change> planned() {
            return failure == null ? subjects : List.of();
        }
    }

    private static final String WHERE_MODULES_ARE = " A module's path leads from the request's directory in the state"
            + " store, not from this process's. Commit the module there, or correct its source.";

    private final Deque<Trial> trials = new ArrayDeque<>();
    private final boolean shared;
    private final BiConsumer<Change, Verdict> decide;

    Triage(boolean shared, BiConsumer<Change, Verdict> decide) {
        this.shared = shared;
        this.decide = decide;
    }

    void add(List<Change> changes) {
        trials.add(Trial.of(changes, Known.NOTHING));
    }

    Optional<Trial> next() {
        return Optional.ofNullable(trials.poll());
    }

    void succeeded(Trial trial, UnitResult result) {
        List<Change> subjects = trial.subjects();
        if (trial.failure() != null) {
            split(subjects);
            return;
        }
        Optional<Plan> plan = result.plan()
                .or(() -> Optional.of(Plan.builder("").build()).filter(none -> result.succeeded()))
                .filter(OwnChanges::isDisclosed);
        for (Change change : subjects) {
            decide.accept(
                    change,
                    Verdict.of(Verdict.Kind.PASSED, "", result.url())
                            .withPlan(
                                    plan.map(whole -> shared ? OwnChanges.within(whole, change.footprint()) : whole)));
        }
    }

    void failed(Trial trial, Failure failure, Optional<URI> url) {
        List<Change> subjects = trial.subjects();
        if (trial.failure() != null) {
            rootIsBroken(subjects, trial.failure(), failure, url);
            return;
        }
        List<Change> named = subjects.stream()
                .filter(change -> failure.names(change.footprint()))
                .toList();
        if (subjects.size() == 1 && (!shared || !named.isEmpty() || trial.known() == Known.FAILED_ALONE)) {
            refuse(subjects.get(0), failure, url);
        } else if (!named.isEmpty()) {
            named.forEach(change -> trials.addFirst(Trial.of(List.of(change), trial.known())));
            List<Change> rest = subjects.stream()
                    .filter(change -> !failure.names(change.footprint()))
                    .toList();
            if (!rest.isEmpty()) {
                trials.addFirst(Trial.of(rest, trial.known()));
            }
        } else if (subjects.size() > 1 && trial.known() == Known.ROOT_IS_SOUND) {
            split(subjects);
        } else {
            trials.addFirst(new Trial(subjects, Known.NOTHING, failure));
        }
    }

    private void split(List<Change> subjects) {
        if (subjects.size() == 1) {
            trials.addFirst(Trial.of(subjects, Known.FAILED_ALONE));
        } else if (!subjects.isEmpty()) {
            trials.addFirst(Trial.of(subjects.subList(subjects.size() / 2, subjects.size()), Known.ROOT_IS_SOUND));
            trials.addFirst(Trial.of(subjects.subList(0, subjects.size() / 2), Known.ROOT_IS_SOUND));
        }
    }

    /** Two broken requests would each fail the other's check for ever, so a cure passes without a plan. */
    private void rootIsBroken(List<Change> subjects, Failure with, Failure without, Optional<URI> url) {
        for (Change change : subjects) {
            if (change.mayMend() && subjects.size() > 1) {
                trials.addFirst(Trial.of(List.of(change), Known.NOTHING));
            } else if (change.mayMend()
                    && (change.leaves()
                            || without.names(change.footprint())
                            || with.errors().size() < without.errors().size())) {
                decide.accept(change, Verdict.of(Verdict.Kind.PASSED, "", url));
            } else {
                decide.accept(change, Verdict.blocked(without, url));
            }
        }
    }

    private void refuse(Change change, Failure failure, Optional<URI> url) {
        String reason = SharedRootRules.explain(failure.errors())
                .filter(hint -> shared)
                .orElse("Terraform cannot plan this change." + (failure.missesAModule() ? WHERE_MODULES_ARE : ""));
        decide.accept(change, Verdict.atFault(reason + "\n" + failure.wordsFor(change.footprint()), url));
    }
}
