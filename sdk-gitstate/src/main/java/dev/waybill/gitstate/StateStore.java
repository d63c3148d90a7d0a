package dev.waybill.gitstate;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.internal.dispatch.Store;
import dev.waybill.gitstate.internal.layout.FlatLayout;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.WorkId;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * What holds placements for a {@link Dispatcher}: a {@link GitStateStore} or a {@link BucketStateStore}. Later versions
 * may add kinds, and only Waybill can. Thread-safe.
 *
 * @since 0.2
 */
public abstract class StateStore implements AutoCloseable {
    StateStore() {}

    /** Every placement that the record holds, sorted by work. Kratix's appear once they have been taken over. */
    public abstract List<StoredPlacement> placements();

    /** The recorded placements of one work. */
    public abstract List<StoredPlacement> placements(WorkId work);

    /** Every delivered file that has since been changed or removed by someone else, sorted by path. Writes nothing. */
    public abstract List<Drift> drift();

    /** The store's files as they are when it is checked out, at the paths that its placements give. */
    public abstract Source source();

    /** Finishes the calls already made, within the store's timeout, and frees what it holds. */
    @Override
    public abstract void close();

    abstract Store inner();

    abstract String checkOut(Function<TreeView, TreeView.Part> choice, Source.Target target);

    /** For the methods that the first release gave a Git store's type. */
    final GitStateStore asGit() {
        if (this instanceof GitStateStore git) {
            return git;
        }
        throw new WaybillException("store() gives only a Git store, and this is " + this + ". Call stateStore().");
    }

    static String checkedPath(String path) {
        String cleaned = SlashPaths.clean("./" + path);
        if (!cleaned.equals(".")) {
            FlatLayout.requireUnreserved(SlashPaths.requireSafeFile(cleaned));
        }
        return FileTree.join(cleaned);
    }

    static Duration checkedTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(Duration.ofDays(365)) > 0) {
            throw new InvalidInputException(
                    "A store's timeout must be above zero and at most a year, not " + timeout + ".");
        }
        return timeout;
    }

    static int checkedRetries(int maxRetries) {
        if (maxRetries < 0 || maxRetries == Integer.MAX_VALUE) {
            throw new InvalidInputException(
                    "maxRetries must be zero or more, and below " + Integer.MAX_VALUE + ", but is " + maxRetries + ".");
        }
        return maxRetries;
    }

    static int checkedCapacity(int queueCapacity) {
        if (queueCapacity < 1) {
            throw new InvalidInputException("A store's queueCapacity must be at least 1, not " + queueCapacity + ".");
        }
        return queueCapacity;
    }
}
