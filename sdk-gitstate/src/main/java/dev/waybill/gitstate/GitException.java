package dev.waybill.gitstate;

import dev.waybill.core.Choice;
import dev.waybill.core.WaybillException;
import org.jspecify.annotations.Nullable;

/** A Git operation failed. The message keeps the server's own words, and never holds credentials. */
public final class GitException extends WaybillException {
    private static final long serialVersionUID = 1L;

    private final String kind;

    GitException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind.value();
    }

    /** What went wrong. Later versions may add kinds. */
    public Kind kind() {
        return Kind.of(kind);
    }

    /** Whether the same operation may succeed later with nobody changing anything. */
    public boolean isRetryable() {
        return kind().equals(Kind.TIMEOUT) || kind().equals(Kind.UNAVAILABLE) || kind().equals(Kind.BRANCH_MOVED);
    }

    /** The causes that a caller can tell apart. Compare with {@code equals}. */
    public static final class Kind extends Choice {
        /** The server wants credentials, or did not accept the ones it got. */
        public static final Kind AUTHENTICATION = of("authentication");

        /** The server knows the credentials, and they do not allow the operation. */
        public static final Kind PERMISSION_DENIED = of("permission-denied");

        /** The SSH server's key is not among the known hosts, or is revoked there. */
        public static final Kind HOST_KEY = of("host-key");

        /** The HTTPS server's certificate is not trusted, or is for another name. */
        public static final Kind CERTIFICATE = of("certificate");

        /** The repository does not exist. Many servers say the same of one that the credentials may not see. */
        public static final Kind REPOSITORY_NOT_FOUND = of("repository-not-found");

        /** The branch, tag, commit or directory does not exist. */
        public static final Kind REVISION_NOT_FOUND = of("revision-not-found");

        /** The server declined a push: the branch is protected, or a hook or policy refused. */
        public static final Kind PUSH_REJECTED = of("push-rejected");

        /** Another writer pushed first. Retryable. */
        public static final Kind BRANCH_MOVED = of("branch-moved");

        /** The server was silent for longer than the timeout. Retryable. */
        public static final Kind TIMEOUT = of("timeout");

        /** The server cannot be reached, dropped the connection, or is overloaded. Retryable. */
        public static final Kind UNAVAILABLE = of("unavailable");

        /** The URL, the credentials and the class path do not fit together. */
        public static final Kind CONFIGURATION = of("configuration");

        /** The calling thread was interrupted. Its interrupt flag is left set. */
        public static final Kind INTERRUPTED = of("interrupted");

        /** Anything else, such as a full disk. */
        public static final Kind OTHER = of("other");

        private Kind(String value) {
            super(value);
        }

        /** The kind with this name, whether or not this version knows it. */
        public static Kind of(String value) {
            return new Kind(value);
        }
    }
}
