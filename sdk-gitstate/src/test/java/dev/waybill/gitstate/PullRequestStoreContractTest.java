package dev.waybill.gitstate;

import dev.waybill.core.FileSet;
import dev.waybill.testkit.GitFaults;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class PullRequestStoreContractTest extends StoreContract {
    static final PullRequests MERGING =
            PullRequests.builder(Forge.GITEA).merge(MergeMethod.MERGE).build();

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path temporary;

    @Override
    StateStore open() {
        if (remote.head().isEmpty()) {
            remote.commit("Start", "README.md", "State");
        }
        return GitStateStore.builder(remote.giteaUrl()).pullRequests(MERGING).build();
    }

    @Override
    Map<String, String> files() {
        FileSet files = remote.files().filter(path -> !path.equals("README.md"));
        return files.paths().stream().collect(Collectors.toMap(path -> path, files::text));
    }

    @Override
    void edit(String path, String text) {
        remote.commit("Edit " + path, path, text);
    }

    @Override
    void killWriterOf(String request, String team, String file, String text) throws IOException {
        try (GitFaults.Stall stall = remote.faults().stallNextPush();
                WriterProcess writer = new WriterProcess(remote.giteaUrl(), temporary, true)) {
            writer.send(String.join(" ", "deliver", request, team, file, text));
            stall.awaitReached();
        }
    }
}
