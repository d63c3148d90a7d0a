package dev.waybill.gitstate;

import dev.waybill.core.Choice;
import dev.waybill.core.WaybillException;
import org.jspecify.annotations.Nullable;

/** A Git operation, or a request to a bucket, failed. The message keeps the server's own words, and never holds credentials. */
public final class GitException extends WaybillException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    GitException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason.value();
    }

    /** What went wrong. Later versions may add reasons. */
    public Reason reason() {
        return Reason.of(reason);
    }

    /** Whether the same operation may succeed later with nobody changing anything. */
    public boolean isRetryable() {
        return reason().equals(Reason.TIMED_OUT)
                || reason().equals(Reason.UNAVAILABLE)
                || reason().equals(Reason.BRANCH_MOVED);
    }

    /** The causes that a caller can tell apart. Compare with {@code equals}. */
    public static final class Reason extends Choice {
        /** The server wants credentials, or did not accept the ones it got. */
        public static final Reason AUTHENTICATION = of("authentication");

        /** The server knows the credentials, and they do not allow the operation. */
        public static final Reason PERMISSION_DENIED = of("permission-denied");

        /** The SSH server's key is not among the known hosts, or is revoked there. */
        public static final Reason HOST_KEY = of("host-key");

        /** The HTTPS server's certificate is not trusted, or is for another name. */
        public static final Reason CERTIFICATE = of("certificate");

        /** The repository does not exist. Many servers say the same of one that the credentials may not see. */
        public static final Reason REPOSITORY_NOT_FOUND = of("repository-not-found");

        /** The branch, tag, commit or directory does not exist. */
        public static final Reason REVISION_NOT_FOUND = of("revision-not-found");

        /** The server declined a push: the branch is protected, or a hook or policy refused. */
        public static final Reason PUSH_REJECTED = of("push-rejected");

        /** Another writer pushed first. Retryable. */
        public static final Reason BRANCH_MOVED = of("branch-moved");

        /** The server was silent for longer than the timeout. Retryable. */
        public static final Reason TIMED_OUT = of("timed-out");

        /** The server cannot be reached, dropped the connection, or is overloaded. Retryable. */
        public static final Reason UNAVAILABLE = of("unavailable");

        /** The URL, the credentials and the class path do not fit together. */
        public static final Reason CONFIGURATION = of("configuration");

        /** The calling thread was interrupted. Its interrupt flag is left set. */
        public static final Reason INTERRUPTED = of("interrupted");

        /** Anything else, such as a full disk. */
        public static final Reason OTHER = of("other");

        private Reason(String value) {
            super(value);
        }

        /** The reason with this name, whether or not this version knows it. */
        public static Reason of(String value) {
            return new Reason(value);
        }
    }
}
