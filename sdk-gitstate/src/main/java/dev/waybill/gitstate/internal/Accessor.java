package dev.waybill.gitstate.internal;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.Drift;
import dev.waybill.gitstate.FileChange;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.PullRequest;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.scheduling.Assignment;
import dev.waybill.scheduling.Schedule;
import dev.waybill.scheduling.WorkId;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets the rooms make the public values and exceptions, whose constructors are hidden. A {@code store} is the public
 * object that users know a store by, which the rooms only hand back.
 */
public interface Accessor {
    Accessor API = load();

    GitException gitException(GitException.Reason reason, String message, @Nullable Throwable cause);

    DeliveryRefusedException refusal(DeliveryRefusedException.Reason reason, String message);

    Delivery delivery(
            WorkId work,
            @Nullable Schedule schedule,
            List<StoredPlacement> placements,
            List<StoredPlacement> removed,
            List<FileChange> changes,
            List<String> commits,
            String basis,
            Optional<PullRequest> pullRequest);

    PullRequest pullRequest(int number, URI url, PullRequest.State state, Optional<String> commit);

    StoredPlacement placement(Object store, PlacedGroup group, @Nullable String commit);

    FileChange change(Object store, String path, FileChange.Kind kind, Optional<byte[]> before, Optional<byte[]> after);

    Drift drift(String path, Drift.Kind kind, @Nullable WorkId work);

    /**
     * For sdk-flow: the placeholder of a destination that one call takes a placement from, if the dispatcher has none for it.
     *
     * @param byDestination is given the destination's name, on a store's thread; an empty set means none
     */
    DeliveryOptions withPlaceholder(DeliveryOptions options, Function<String, FileSet> byDestination);

    /**
     * For sdk-flow: of these commits of a Git store's branch, the one that has seen all the others. However many they
     * are, it is one call. Empty if none of them is on the branch.
     */
    Optional<String> latest(Object store, Collection<String> commits);

    /**
     * For sdk-flow: as the checkout of a store's source, of the part that is chosen from a look at its files. No other
     * large file is downloaded if the server can help it.
     *
     * @param choice is asked again if a bucket changes while it is read
     */
    String checkOut(Object store, Function<TreeView, TreeView.Part> choice, Source.Target target);

    /** For sdk-flow: has each group that one call writes in mode {@code none} shown to the guard first. */
    DeliveryOptions withGuard(DeliveryOptions options, Guard guard);

    /** Called on the store's thread at each attempt, so that what it sees is what the write lands on. It throws to refuse. */
    interface Guard {
        /** {@code present} gives the files at the top of the destination's directory. */
        void inspect(String destination, FileSet incoming, Supplier<List<StoredFile>> present);
    }

    /** {@code version} is equal to another only for the same name and content. */
    record StoredFile(String name, Object version, Supplier<byte[]> content) {}

    /** All that a {@link StoredPlacement} tells but its store and its commit. */
    record PlacedGroup(WorkId work, String name, Assignment assignment, String directory, List<String> files) {}

    private static Accessor load() {
        try {
            var constructor = Class.forName("dev.waybill.gitstate.Constructors").getDeclaredConstructor();
            constructor.setAccessible(true);
            return (Accessor) constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The jar of sdk-gitstate is incomplete", e);
        }
    }
}
