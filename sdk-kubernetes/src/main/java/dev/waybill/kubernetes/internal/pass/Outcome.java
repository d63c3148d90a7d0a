package dev.waybill.kubernetes.internal.pass;

import java.time.Duration;
import java.util.Optional;

/**
 * How a pass ended, which becomes the {@code Ready} condition and, when it is news, an event.
 *
 * @param status the condition's {@code True}, {@code False} or {@code Unknown}
 * @param next the pause before the next pass; empty for the resync
 */
public record Outcome(String status, boolean warning, String reason, String message, Optional<Duration> next) {
    public static Outcome ready(String reason, String message) {
        return new Outcome("True", false, reason, message, Optional.empty());
    }

    /** Work is going on that needs nobody's help. */
    public static Outcome progressing(String reason, String message) {
        return new Outcome("Unknown", false, reason, message, Optional.empty());
    }

    /** Nothing is wrong, but a person or another object must act first. */
    public static Outcome waiting(String reason, String message) {
        return new Outcome("False", false, reason, message, Optional.empty());
    }

    public static Outcome failed(String reason, String message) {
        return new Outcome("False", true, reason, message, Optional.empty());
    }

    public Outcome after(Duration pause) {
        return new Outcome(status, warning, reason, message, Optional.of(pause));
    }

    /** With a further sentence, which may be empty, in its message. */
    public Outcome adding(String sentence) {
        return sentence.isEmpty()
                ? this
                : new Outcome(status, warning, reason, (message + " " + sentence).strip(), next);
    }

    public boolean isReady() {
        return status.equals("True");
    }
}
