package dev.waybill.gitstate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/** Creates the private repositories that stores and sources fetch into. */
final class BareRepositories {
    private static final String NAME = "cache.git";

    /** Every directory in which JGit watches a file for changes, so refs belong directly in one of these. */
    private static final List<String> WATCHED =
            List.of("", "objects", "objects/pack", "refs", "refs/heads", "refs/remotes/origin");

    // Automatic collection is off because it runs on a thread that outlives the repository.
    private static final String CONFIG = """
            [core]
            repositoryformatversion = 0
            bare = true
            logallrefupdates = false
            [gc]
            auto = 0
            autoPackLimit = 0
            """;

    private BareRepositories() {}

    /** Creates an empty repository in a new subdirectory of {@code parent}. The caller closes it and deletes the parent. */
    static Repository create(Path parent) {
        try {
            Path directory = Files.createDirectories(parent).toRealPath().resolve(NAME);
            skipTimestampMeasurement(directory);
            Files.createDirectory(directory);
            for (String name : WATCHED) {
                Files.createDirectories(directory.resolve(name));
            }
            Files.writeString(directory.resolve("HEAD"), "ref: refs/heads/main\n");
            Files.writeString(directory.resolve("config"), CONFIG);
            return new IsolatedRepository(directory);
        } catch (IOException | ConfigInvalidException e) {
            throw new GitException(
                    GitException.Reason.OTHER, "Cannot create a Git repository in " + parent + ": " + e, e);
        }
    }

    /**
     * The first time JGit watches a file it spends three seconds measuring the file system's timestamps, and saves the
     * result in the user's home, which a container loses. Asked about a directory that does not exist yet, it instead
     * remembers its cautious defaults for that path alone.
     */
    private static void skipTimestampMeasurement(Path directory) {
        for (String name : WATCHED) {
            FS.getFileStoreAttributes(directory.resolve(name).resolve("unborn"));
        }
    }

    /** Hides the user's and the system's Git configuration, which could turn off TLS checks, add headers or run hooks. */
    private static final class IsolatedRepository extends FileRepository {
        private final @Nullable FileBasedConfig ownConfig;

        IsolatedRepository(Path directory) throws IOException, ConfigInvalidException {
            super(new FileRepositoryBuilder()
                    .setGitDir(directory.toFile())
                    .setBare()
                    .setup());
            FileBasedConfig config =
                    new FileBasedConfig(directory.resolve("config").toFile(), getFS());
            config.load();
            ownConfig = config;
        }

        @Override
        public FileBasedConfig getConfig() {
            // The superclass's constructor asks before the field is set.
            return ownConfig == null ? super.getConfig() : ownConfig;
        }
    }
}
