package dev.waybill.gitstate;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.internal.Accessor;
import dev.waybill.scheduling.Schedule;
import dev.waybill.scheduling.WorkId;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The public package's side of {@link Accessor}, which finds it by name. */
final class Constructors implements Accessor {
    @Override
    public GitException gitException(GitException.Reason reason, String message, @Nullable Throwable cause) {
        return new GitException(reason, message, cause);
    }

    @Override
    public DeliveryRefusedException refusal(DeliveryRefusedException.Reason reason, String message) {
        return new DeliveryRefusedException(reason, message);
    }

    @Override
    public Delivery delivery(
            WorkId work,
            @Nullable Schedule schedule,
            List<StoredPlacement> placements,
            List<StoredPlacement> removed,
            List<FileChange> changes,
            List<String> commits,
            String basis,
            Optional<PullRequest> pullRequest) {
        return new Delivery(work, schedule, placements, removed, changes, commits, basis, pullRequest);
    }

    @Override
    public PullRequest pullRequest(int number, URI url, PullRequest.State state, Optional<String> commit) {
        return new PullRequest(number, url, state, commit);
    }

    @Override
    public StoredPlacement placement(Object store, PlacedGroup group, @Nullable String commit) {
        return new StoredPlacement((StateStore) store, group, commit);
    }

    @Override
    public FileChange change(
            Object store, String path, FileChange.Kind kind, Optional<byte[]> before, Optional<byte[]> after) {
        return new FileChange((StateStore) store, path, kind, before, after);
    }

    @Override
    public Drift drift(String path, Drift.Kind kind, @Nullable WorkId work) {
        return new Drift(path, kind, work);
    }

    @Override
    public DeliveryOptions withPlaceholder(DeliveryOptions options, Function<String, FileSet> byDestination) {
        return options.toBuilder().placeholder(byDestination).build();
    }

    @Override
    public Optional<String> latest(Object store, Collection<String> commits) {
        return ((GitStateStore) store).latest(commits);
    }

    @Override
    public String checkOut(Object store, Function<TreeView, TreeView.Part> choice, Source.Target target) {
        return ((StateStore) store).checkOut(choice, target);
    }

    @Override
    public DeliveryOptions withGuard(DeliveryOptions options, Guard guard) {
        return options.toBuilder().guard(guard).build();
    }
}
