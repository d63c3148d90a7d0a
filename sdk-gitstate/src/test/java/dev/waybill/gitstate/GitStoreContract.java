package dev.waybill.gitstate;

import dev.waybill.core.FileSet;
import dev.waybill.testing.Gitea;
import dev.waybill.testkit.GitRemote;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The contract on the test kit's server or, with {@code -Dwaybill.contractOnGitea=true}, on the real Gitea. */
abstract class GitStoreContract extends StoreContract {
    private static final String FIRST_FILE = "README.md";

    @RegisterExtension
    final Extension server = Boolean.getBoolean("waybill.contractOnGitea") ? new Gitea() : GitRemote.create();

    @TempDir
    Path temporary;

    private final boolean byPullRequest;

    GitStoreContract(boolean byPullRequest) {
        this.byPullRequest = byPullRequest;
    }

    @Override
    final StateStore open() {
        if (byPullRequest && server instanceof GitRemote remote && remote.head().isEmpty()) {
            edit(FIRST_FILE, "State");
        }
        return WriterProcess.open(url(), byPullRequest);
    }

    @Override
    final Map<String, String> files() {
        Map<String, String> texts = new HashMap<>();
        if (server instanceof Gitea gitea) {
            texts.putAll(gitea.files());
        } else {
            FileSet files = ((GitRemote) server).files();
            files.paths().forEach(path -> texts.put(path, files.text(path)));
        }
        texts.remove(FIRST_FILE);
        return texts;
    }

    @Override
    final void edit(String path, String text) {
        if (server instanceof Gitea gitea) {
            gitea.files();
            gitea.commit(path, text);
        } else {
            ((GitRemote) server).commit("Edit " + path, path, text);
        }
    }

    @Override
    final void killWriterOf(String request, String team, String file, String text) throws Exception {
        try (LoopbackRelay relay = new LoopbackRelay(url(), ServerSocketFactory.getDefault());
                WriterProcess writer = new WriterProcess(
                        url().replace(":" + URI.create(url()).getPort() + "/", ":" + relay.port() + "/"),
                        temporary,
                        byPullRequest)) {
            CompletableFuture<Void> pushed = relay.goSilentAfterAPush();
            writer.send(String.join(" ", "deliver", request, team, file, text));
            pushed.get();
        }
    }

    private String url() {
        return server instanceof Gitea gitea ? gitea.urlWithCredentials().toString() : ((GitRemote) server).giteaUrl();
    }
}
