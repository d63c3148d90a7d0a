package dev.waybill.gitstate.internal.dispatch;

import dev.waybill.gitstate.internal.layout.KratixNameIndex;
import dev.waybill.gitstate.internal.layout.StateFileIndex;
import dev.waybill.gitstate.internal.layout.StoreContents;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.StoreRecord;
import dev.waybill.gitstate.internal.store.Job;
import dev.waybill.gitstate.internal.store.StoreCall;
import dev.waybill.gitstate.internal.store.StoreQueue;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.Destination;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * A state store as dispatch knows it, whatever keeps its files: a path, and a queue of jobs. Thread-safe.
 *
 * @param handle the public object that results name as their store
 * @param kind as a destination's {@code stateStoreRef} names it
 * @param medium names what holds the files, such as a branch. Stores that share it may collide
 * @param path clean, and empty for the root
 * @param queue its maker closes it, and only its thread uses the two indexes
 */
public record Store(
        Object handle,
        String kind,
        String medium,
        String path,
        MessageTemplate message,
        StoreQueue queue,
        StateFileIndex stateFiles,
        KratixNameIndex kratixNames) {
    static final String GIT = "GitStateStore";
    public static final String BUCKET = "BucketStateStore";

    public Store(Object handle, String medium, String path, MessageTemplate message, StoreQueue queue) {
        this(handle, GIT, medium, path, message, queue, new StateFileIndex(), new KratixNameIndex());
    }

    public static Store inBucket(Object handle, String medium, String path, StoreQueue queue) {
        return new Store(
                handle,
                BUCKET,
                medium,
                path,
                MessageTemplate.KRATIX,
                queue,
                new StateFileIndex(),
                new KratixNameIndex());
    }

    Location locate(Destination destination) {
        return Location.of(path, destination);
    }

    <T> T read(Function<Stage, Job.Outcome<T>> step) {
        return queue.call(call -> add(call, false, step));
    }

    <T> T write(Function<Stage, Job.Outcome<T>> step) {
        return queue.call(call -> add(call, true, step));
    }

    /** Queues one step of a call that already has room. */
    <T> CompletableFuture<T> add(StoreCall call, boolean writes, Function<Stage, Job.Outcome<T>> step) {
        return queue.add(new Job<>(call, writes, transaction -> {
            FileTree draft = transaction.draft();
            StoreContents contents = new StoreContents(
                    draft, new StoreRecord(draft, path), transaction.stored(), stateFiles, kratixNames);
            return step.apply(new Stage(this, transaction, contents));
        }));
    }

    @Override
    public String toString() {
        return (path.isEmpty() ? "" : path + " on ") + medium;
    }
}
