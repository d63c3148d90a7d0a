package dev.waybill.testkit.internal.git;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The failures that the server has yet to have, in order. Thread-safe. */
public final class PendingFaults {
    public final Queue<PushFault> pushes = new ConcurrentLinkedQueue<>();
    public final Queue<RequestFault> requests = new ConcurrentLinkedQueue<>();

    /** A push that has arrived. Each way of ending it gives the body of the reply. */
    public interface Push {
        byte[] accept() throws IOException;

        byte[] reject(String reason) throws IOException;
    }

    /** Ends a push and gives the body of the reply, or throws to cut the connection. */
    public interface PushFault {
        byte[] handle(Push push) throws IOException, InterruptedException;
    }

    /** Gives the status to fail a request with, or 200 to let it proceed. */
    public interface RequestFault {
        int status() throws InterruptedException;
    }
}
