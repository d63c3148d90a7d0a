package dev.waybill.terraform;

/** Waiting for the threads that run units. */
final class Threads {
    private Threads() {}

    /**
     * Waits for another thread to end, keeping any interrupt for afterwards. An interrupted unit needs time to save its
     * state and release its lock, and its own timeout bounds this wait.
     */
    static void awaitEnd(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive() && !thread.equals(Thread.currentThread())) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
