package dev.waybill.cli.internal.operator;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/** Turns a signal to stop into an interruption, since a signal alone ends the JVM without unwinding any thread. */
final class Signals {
    private Signals() {}

    /** Does the work on this thread. A signal interrupts it, and the JVM stays until it has returned. */
    static int interrupting(IntSupplier work) {
        Thread worker = Thread.currentThread();
        CompletableFuture<Boolean> returned = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!returned.isDone()) {
                worker.interrupt();
                returned.join();
            }
        }));
        try {
            return work.getAsInt();
        } finally {
            returned.complete(true);
        }
    }
}
