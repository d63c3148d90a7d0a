package dev.waybill.gitstate.internal.store;

import java.util.List;

/** What keeps a store's files. It stages jobs on transactions, and makes their edits land. For the store's thread alone. */
public interface Backend extends AutoCloseable {
    /** Finishes some of the jobs, or pauses before they are tried again. Those that write keep their order. */
    void attempt(List<Job<?>> jobs) throws InterruptedException;

    /** Frees what is held locally. A later attempt starts afresh. */
    @Override
    void close();
}
