package dev.waybill.testkit;

import dev.waybill.core.FileSet;
import dev.waybill.core.WaybillException;
import dev.waybill.testkit.internal.git.PendingFaults;
import dev.waybill.testkit.internal.git.PullRequestBook;
import dev.waybill.testkit.internal.git.ScratchRepository;
import dev.waybill.testkit.internal.git.SmartHttpServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A throwaway Git remote: a real bare repository in a temporary directory, which starts with no commits.
 *
 * <pre>{@code
 * @RegisterExtension
 * final GitRemote remote = GitRemote.create();
 *
 * @Test
 * void delivers() {
 *     deliverTo(remote.url());
 *     assertThat(remote.files().paths()).contains("mobile/assets.tf");
 * }
 * }</pre>
 *
 * <p>As an extension in an instance field it lasts for one test, and in a static field for the whole class. Elsewhere,
 * close it. Methods that name no branch use {@code main}. Safe for use by several threads.
 */
public final class GitRemote implements AutoCloseable, BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private static final String MAIN = "main";

    private final PendingFaults pending = new PendingFaults();
    private final GitFaults faults = new GitFaults(pending);
    private @Nullable ScratchRepository repository;
    private @Nullable SmartHttpServer server;
    private @Nullable PullRequestBook book;
    private int enclosingClasses;
    private boolean closed;

    private GitRemote() {}

    /** A new remote. Nothing is written to disk until it is first used. */
    public static GitRemote create() {
        SameRelease.require();
        return new GitRemote();
    }

    /** The repository's {@code file:} URL. {@linkplain #faults() Faults} and credentials do not apply to it. */
    public String url() {
        return "file://" + directory();
    }

    /**
     * The repository's smart HTTP URL on the loopback interface. The first call starts the server.
     */
    public String httpUrl() {
        return server().url();
    }

    /** The bare repository's directory, for tools such as {@code git fsck}. */
    public Path directory() {
        return repository().directory();
    }

    /** Answers 401 from now on to HTTP requests without these basic credentials. Call again to rotate them. */
    public void requireCredentials(String username, String password) {
        server().requireCredentials(username, password);
    }

    /** The failures that the HTTP server can be told to have. */
    public GitFaults faults() {
        return faults;
    }

    /** How many HTTP requests have arrived, refused ones included. */
    public int requestCount() {
        return server().requestCount();
    }

    /** How many pushes have arrived over HTTP, refused ones included. */
    public int pushCount() {
        return server().pushCount();
    }

    /** The id of the newest commit on {@code main}; empty before the first. */
    public Optional<String> head() {
        return head(MAIN);
    }

    /** The id of the newest commit on a branch; empty if there is no such branch. */
    public Optional<String> head(String branch) {
        return repository().head(branch);
    }

    /** The files on {@code main}; none before the first commit. */
    public FileSet files() {
        return head().map(this::files).orElseGet(FileSet::empty);
    }

    /** The files at a branch, tag or commit, which must exist. */
    public FileSet files(String revision) {
        return repository().files(revision);
    }

    /** The history of {@code main}, newest first. */
    public List<GitCommit> commits() {
        return head().map(this::commits).orElseGet(List::of);
    }

    /** The history of a branch, tag or commit, which must exist, newest first. */
    public List<GitCommit> commits(String revision) {
        return repository().commits(revision).stream().map(GitCommit::new).toList();
    }

    /** Adds or replaces one file on {@code main} as an outsider would, and returns the commit's id. */
    public String commit(String message, String path, String text) {
        return commit(message, FileSet.builder().add(path, text).build());
    }

    /** Adds or replaces files on {@code main} as an outsider would, and returns the commit's id. */
    public String commit(String message, FileSet files) {
        return commitTo(MAIN, message, files);
    }

    /** Adds or replaces files on a branch, and returns the commit's id. A new branch starts with no history. */
    public String commitTo(String branch, String message, FileSet files) {
        return repository().commit(branch, message, files, List.of());
    }

    /** Removes files or whole directories from {@code main} as an outsider would, and returns the commit's id. */
    public String delete(String message, String... paths) {
        return repository().commit(MAIN, message, FileSet.empty(), List.of(paths));
    }

    /** Creates a branch at a revision, or moves it there as a forced push would. */
    public void setBranch(String branch, String revision) {
        repository().setBranch(branch, revision);
    }

    /** Creates or moves an annotated tag. */
    public void tag(String name, String revision) {
        repository().tag(name, revision);
    }

    /**
     * As {@link #httpUrl()}, for a store that opens pull requests as it would on Gitea. The server answers the calls that
     * such a store makes. It has no branch protection, and rebases by squashing.
     *
     * @since 0.2
     */
    public String giteaUrl() {
        return server().giteaUrl();
    }

    /**
     * Every pull request, ended ones included, oldest first.
     *
     * @since 0.2
     */
    public List<GitPullRequest> pullRequests() {
        return book().all().stream().map(GitPullRequest::new).toList();
    }

    /**
     * Opens a pull request against {@code main}, from a branch that has no open one.
     *
     * @since 0.2
     */
    public GitPullRequest openPullRequest(String branch, String title) {
        return new GitPullRequest(book().open(branch, MAIN, title, ""));
    }

    /**
     * Merges an open pull request with a merge commit, and returns its id. A conflict is a {@link WaybillException}.
     *
     * @since 0.2
     */
    public String mergePullRequest(int number) {
        return book().merge(number, false);
    }

    /**
     * As {@link #mergePullRequest}, with a commit that has one parent.
     *
     * @since 0.2
     */
    public String squashPullRequest(int number) {
        return book().merge(number, true);
    }

    /**
     * Closes an open pull request without merging it.
     *
     * @since 0.2
     */
    public void closePullRequest(int number) {
        book().close(number);
    }

    /** Stops the server and deletes the repository. Closing twice is harmless. */
    @Override
    public void close() {
        SmartHttpServer started;
        ScratchRepository created;
        synchronized (this) {
            closed = true;
            started = server;
            created = repository;
            server = null;
            repository = null;
        }
        if (started != null) {
            started.close();
        }
        if (created != null) {
            created.close();
        }
    }

    @Override
    public synchronized void beforeAll(ExtensionContext context) {
        enclosingClasses++;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (leave(0)) {
            close();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (leave(1)) {
            close();
        }
    }

    private synchronized boolean leave(int classes) {
        enclosingClasses -= classes;
        return enclosingClasses == 0;
    }

    private synchronized ScratchRepository repository() {
        if (closed) {
            throw new WaybillException("This GitRemote is closed. Keep it in a static field to share it among tests.");
        }
        if (repository == null) {
            repository = ScratchRepository.create("waybill-remote-");
        }
        return repository;
    }

    private synchronized PullRequestBook book() {
        ScratchRepository files = repository();
        if (book == null) {
            book = new PullRequestBook(files);
        }
        return book;
    }

    private synchronized SmartHttpServer server() {
        if (server == null) {
            server = new SmartHttpServer(repository().jgit(), pending, book());
        }
        return server;
    }
}
