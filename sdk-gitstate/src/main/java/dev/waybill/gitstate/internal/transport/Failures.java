package dev.waybill.gitstate.internal.transport;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.GitException.Reason;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.eclipse.jgit.errors.NoRemoteRepositoryException;
import org.eclipse.jgit.errors.NotSupportedException;
import org.eclipse.jgit.errors.TooLargeObjectInPackException;
import org.eclipse.jgit.errors.TooLargePackException;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.jspecify.annotations.Nullable;

/** Decides what kind of failure JGit, the JDK or a server has reported, and words it for the user. */
public final class Failures {
    private static final int MAX_CAUSES = 20;
    private static final int MAX_QUOTED_CHARACTERS = 2000;

    // Git's protocol has no error codes, so these are the phrases of Git, JGit, Gitea, GitHub and GitLab.
    private static final Pattern LOST_RACE =
            anyOf("cannot lock ref|failed to lock|failed to update ref|lock error|incorrect old value|already exists"
                    + "|non-fast[- ]forward|fetch first|stale info|invalid old id|no such ref");
    private static final Pattern DECLINED = anyOf("declined|protected|denied|not allowed");
    private static final Pattern DENIED = anyOf(
            "permission.* denied|not authorized to|not allowed to|access denied|read.only|write access.* not granted");
    private static final Pattern NO_REVISION =
            anyOf("not our ref|want \\p{XDigit}+ not valid|remote does not have|unadvertised object");
    private static final Pattern NO_REPOSITORY =
            anyOf("repository not found|cannot find repository|could not be found|not appear to be a git");
    private static final Pattern REDIRECT = anyOf("redirect|expected Content-Type|^30[1-8] ");

    private static final Map<Reason, String> REMEDIES = Map.of(
            Reason.AUTHENTICATION,
                    "Check that GitAccess has credentials and they have not expired; "
                            + "they do not follow a redirect to another server.",
            Reason.PERMISSION_DENIED, "Give these credentials access to the repository.",
            Reason.CERTIFICATE,
                    "Check the host name, or give the server's authority to GitAccess.Builder.caCertificates.",
            Reason.REPOSITORY_NOT_FOUND, "Check the URL, and that the credentials may see the repository.",
            Reason.REVISION_NOT_FOUND, "Check that it has been pushed.",
            Reason.PUSH_REJECTED, "Let these credentials push to the branch, or meet the server's policy.",
            Reason.BRANCH_MOVED, "Another writer pushed first; try again.",
            Reason.TIMED_OUT, "Try again, or raise GitAccess.Builder.timeout.",
            Reason.UNAVAILABLE, "Check the address and the network, and try again.",
            Reason.CONFIGURATION, "Check that the URL is that of a Git repository.");

    private Failures() {}

    static GitException explain(String prefix, Exception failure) {
        List<Throwable> causes = causes(failure);
        for (Throwable cause : causes) {
            if (cause instanceof GitException explained) {
                return explained;
            }
        }
        Reason reason = reasonOf(failure);
        if (reason.equals(Reason.INTERRUPTED)) {
            Thread.currentThread().interrupt();
            return API.gitException(reason, prefix + "the thread was interrupted.", failure);
        }
        return worded(reason, prefix, words(causes), failure);
    }

    static GitException rejected(String prefix, RemoteRefUpdate update, String serverMessages) {
        String said = Objects.requireNonNullElse(
                update.getMessage(), update.getStatus().toString());
        Reason reason = switch (update.getStatus()) {
            case REJECTED_NONFASTFORWARD, REJECTED_REMOTE_CHANGED -> Reason.BRANCH_MOVED;
            case AWAITING_REPORT, NOT_ATTEMPTED -> Reason.UNAVAILABLE;
            default ->
                LOST_RACE.matcher(said).find() && !DECLINED.matcher(said).find()
                        ? Reason.BRANCH_MOVED
                        : Reason.PUSH_REJECTED;
        };
        return worded(reason, prefix, serverMessages.isBlank() ? said : said + " (" + tidy(serverMessages) + ")", null);
    }

    /**
     * JGit tells whether a server can filter only by failing, with the types that a broken reply has too. In protocol
     * version 0 over HTTP it skips the line in which a server bans this one filter, and fails on reading past it.
     */
    public static boolean refusesFilter(IOException failure) {
        String lessAddresses = String.valueOf(failure.getMessage()).replaceAll("[^\\s/]*/\\S*", "");
        return lessAddresses.contains("filter") || lessAddresses.contains("without written request data pending");
    }

    /** The server cannot filter at all, as against banning one filter. */
    public static boolean offersNoFilter(IOException failure) {
        return String.valueOf(failure.getMessage()).contains("filter requires server to advertise");
    }

    /**
     * The server answered that it will not take the objects. Except for size, JGit throws as for a lost connection. A
     * pack that cannot be locked is one that a rival is sending too, which passes.
     */
    public static boolean refusesPack(TransportException failure) {
        String said = String.valueOf(failure.getMessage());
        return isTooLarge(List.of(failure))
                || (said.contains("during unpacking") && !said.contains("Cannot lock pack"));
    }

    static boolean endedBeforeFirstBranch(Exception failure) {
        return String.valueOf(failure.getMessage()).endsWith("push not permitted");
    }

    private static boolean isTooLarge(List<Throwable> causes) {
        return has(causes, TooLargePackException.class) || has(causes, TooLargeObjectInPackException.class);
    }

    /** Whether an interrupt caused this, and may have had its flag cleared on the way. */
    static boolean isInterruption(Exception failure) {
        List<Throwable> causes = causes(failure);
        return has(causes, InterruptedException.class)
                || causes.stream()
                        .anyMatch(cause ->
                                cause instanceof InterruptedIOException && !(cause instanceof SocketTimeoutException));
    }

    public static Reason reasonOf(Exception failure) {
        List<Throwable> causes = causes(failure);
        String words = words(causes);
        if (Thread.currentThread().isInterrupted() || isInterruption(failure)) {
            return Reason.INTERRUPTED;
        }
        for (Throwable cause : causes) {
            if (cause instanceof HttpCall.Refusal refusal) {
                return refusal.reason();
            }
        }
        if (has(causes, CertificateException.class)) {
            return Reason.CERTIFICATE;
        }
        if (has(causes, SocketTimeoutException.class) || has(causes, TimeoutException.class)) {
            return Reason.TIMED_OUT;
        }
        if (has(causes, FileSystemException.class) || words.contains("No space left on device")) {
            return Reason.OTHER;
        }
        if (has(causes, SocketException.class)
                || has(causes, UnknownHostException.class)
                || has(causes, SSLException.class)) {
            return words.contains("Unsupported or unrecognized SSL message")
                    ? Reason.CONFIGURATION
                    : Reason.UNAVAILABLE;
        }
        return reasonFromServersWords(causes, words);
    }

    private static Reason reasonFromServersWords(List<Throwable> causes, String words) {
        if (isTooLarge(causes)) {
            return Reason.PUSH_REJECTED;
        }
        if (NO_REPOSITORY.matcher(words).find()) {
            return Reason.REPOSITORY_NOT_FOUND;
        }
        if (DENIED.matcher(words).find() || words.contains("push not permitted")) {
            return Reason.PERMISSION_DENIED;
        }
        if (has(causes, NoRemoteRepositoryException.class)) {
            // JGit says this whenever an SSH command ends before its first line, for whatever reason.
            return has(causes, EOFException.class) ? Reason.UNAVAILABLE : Reason.REPOSITORY_NOT_FOUND;
        }
        if (NO_REVISION.matcher(words).find()) {
            return Reason.REVISION_NOT_FOUND;
        }
        if (has(causes, NotSupportedException.class) || REDIRECT.matcher(words).find()) {
            return Reason.CONFIGURATION;
        }
        return has(causes, TransportException.class) || has(causes, EOFException.class)
                ? Reason.UNAVAILABLE
                : Reason.OTHER;
    }

    private static GitException worded(Reason reason, String prefix, String words, @Nullable Exception cause) {
        String line = tidy(words).replaceFirst("\\.$", "");
        if (line.length() > MAX_QUOTED_CHARACTERS) {
            line = line.substring(0, MAX_QUOTED_CHARACTERS) + "..";
        }
        return API.gitException(reason, (prefix + line + ". " + REMEDIES.getOrDefault(reason, "")).strip(), cause);
    }

    /** The innermost cause says what happened. JGit's wrappers repeat it or the URL, except where they quote the server. */
    private static String words(List<Throwable> causes) {
        Throwable root = causes.get(causes.size() - 1);
        Throwable speaker = causes.stream()
                .filter(cause -> cause instanceof NoRemoteRepositoryException || cause instanceof SSLException)
                .findFirst()
                .orElse(root);
        String message = speaker.getMessage();
        if (message == null || speaker instanceof UnknownHostException || speaker instanceof FileSystemException) {
            return speaker.toString();
        }
        return speaker instanceof TransportException ? message.replaceFirst("^\\S+[:/]\\S+: ", "") : message;
    }

    /** One line, without the prefix that Git puts on each of a server's lines, blank ones included. */
    private static String tidy(String words) {
        return words.replaceAll("(?m)^error:", "")
                .replaceAll("[\\p{Cc}\\s]+", " ")
                .strip();
    }

    private static List<Throwable> causes(Throwable failure) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = failure; cause != null && causes.size() < MAX_CAUSES; cause = cause.getCause()) {
            causes.add(cause);
        }
        return causes;
    }

    private static boolean has(List<Throwable> causes, Class<? extends Throwable> type) {
        return causes.stream().anyMatch(type::isInstance);
    }

    private static Pattern anyOf(String phrases) {
        return Pattern.compile(phrases, Pattern.CASE_INSENSITIVE);
    }
}
