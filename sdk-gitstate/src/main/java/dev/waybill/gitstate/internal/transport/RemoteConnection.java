package dev.waybill.gitstate.internal.transport;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.gitstate.internal.pack.FetchedPack;
import dev.waybill.gitstate.internal.pack.TransferView;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.SshTransport;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.TransportHttp;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way to one remote repository: opens authenticated transports and explains their failures. Thread-safe. */
public final class RemoteConnection implements AutoCloseable {
    /** The filter that leaves out files of 1 MiB or more, which {@link #tryFetchingFiles} can bring later. */
    public static final String SMALL_FILES = "blob:limit=" + (1 << 20);

    private static final Logger LOG = LoggerFactory.getLogger(RemoteConnection.class);

    private final GitUrl url;
    private final Access access;
    private @Nullable SshSessions sshSessions;

    /** Contacts nothing. */
    public RemoteConnection(GitUrl url, Access access) {
        this.url = url;
        this.access = access;
    }

    /**
     * A transport with the current credentials, for one thread. Open one for each fetch or push, so that rotation takes
     * effect, and close it. The network connection beneath outlives it.
     */
    public Transport open(Repository repository) {
        try {
            return switch (url.protocol()) {
                case HTTP -> http(repository);
                case SSH -> ssh(repository);
                case FILE -> plain(repository);
            };
        } catch (IOException | InterruptedException e) {
            throw explain("connect to", e);
        }
    }

    /** Fetches files by their ids, as a partial clone does. It brings nothing if the server will not. */
    public void tryFetchingFiles(Collection<ObjectId> files, FetchedPack into) {
        TransferView view = TransferView.knowing(null);
        try (Transport transport = open(view);
                FetchConnection fetch = transport.openFetch(List.of(), Constants.HEAD)) {
            view.fetch(fetch, files, into);
        } catch (IOException e) {
            // Servers refuse in many ways. The caller goes on to fetch a whole commit, which reports any real fault.
            LOG.debug("Cannot fetch files by id: {}", explain("fetch from", e).getMessage());
        }
    }

    /** Turns any failure into one with a reason. The message starts "Cannot OPERATION URL: ", so pass "push to". */
    public GitException explain(String operation, Exception failure) {
        // JGit takes a list of branches that ends early for a refusal, but over HTTP a refusal has a status.
        boolean cut = url.protocol() == GitUrl.Protocol.HTTP && Failures.endedBeforeFirstBranch(failure);
        GitException explained =
                Failures.explain("Cannot " + operation + " " + url + ": ", cut ? HttpCall.cut() : failure);
        if (explained.reason().equals(Reason.AUTHENTICATION)) {
            access.tokens().forget();
        }
        return explained;
    }

    /** Explains an update whose status is neither {@code OK} nor {@code UP_TO_DATE}. */
    public GitException rejected(RemoteRefUpdate update, String serverMessages) {
        String branch = Repository.shortenRefName(update.getRemoteName());
        return Failures.rejected("Cannot push to branch " + branch + " of " + url + ": ", update, serverMessages);
    }

    /** The URL without credentials. */
    public String displayUrl() {
        return url.display();
    }

    /** Ends the SSH session, if there is one. */
    @Override
    public synchronized void close() {
        if (sshSessions != null) {
            sshSessions.close();
            sshSessions = null;
        }
    }

    private Transport plain(Repository repository) throws IOException {
        Transport transport = Transport.open(repository, url.uri());
        transport.setTagOpt(TagOpt.NO_TAGS);
        return transport;
    }

    private Transport http(Repository repository) throws IOException, InterruptedException {
        Optional<Credentials> credentials = access.currentCredentials().or(() -> Optional.ofNullable(url.embedded()));
        Secret authorization = credentials.isPresent() ? authorization(credentials.get()) : null;
        TransportHttp transport = (TransportHttp) plain(repository);
        transport.setHttpConnectionFactory(new HttpCalls(url, access, authorization));
        return transport;
    }

    private Secret authorization(Credentials credentials) throws InterruptedException {
        if (credentials instanceof AppInstallation app) {
            return access.tokens().authorization(app, access);
        } else if (credentials instanceof Credentials.Header header) {
            return header.value();
        }
        throw misconfigured("an SSH key cannot be used over HTTP. Use the repository's SSH address, or a token.", null);
    }

    private Transport ssh(Repository repository) throws IOException {
        if (!(access.currentCredentials().orElse(null) instanceof Credentials.SshKey key)) {
            throw misconfigured(
                    "SSH needs GitCredentials.sshKey. Set one, or use the repository's HTTPS address.", null);
        }
        try {
            var sessions = sshSessions().using(key);
            SshTransport transport = (SshTransport) plain(repository);
            transport.setSshSessionFactory(sessions);

            return transport;
        } catch (NoClassDefFoundError e) {
            throw misconfigured(
                    "SSH support is not installed. Add the dependency org.eclipse.jgit:org.eclipse.jgit.ssh.apache, "
                            + "and org.bouncycastle:bcprov-jdk18on for Ed25519 keys.",
                    e);
        }
    }

    private synchronized SshSessions sshSessions() {
        if (sshSessions == null) {
            sshSessions = new SshSessions(url, access);
        }
        return sshSessions;
    }

    private GitException misconfigured(String problem, @Nullable Throwable cause) {
        return API.gitException(Reason.CONFIGURATION, "Cannot connect to " + url + ": " + problem, cause);
    }
}
