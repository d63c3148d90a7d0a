package dev.waybill.gitstate.internal.transport;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.gitstate.GitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.attributes.AttributesNodeProvider;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.ObjectDatabase;
import org.eclipse.jgit.lib.RefDatabase;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.RepositoryBuilder;
import org.eclipse.jgit.lib.StoredConfig;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.util.FS;

/**
 * A private repository that stores and sources fetch into. It hides the user's and the system's Git configuration,
 * which could turn off TLS checks, add headers or run hooks.
 */
public class IsolatedRepository extends Repository {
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

    private final Repository disk;
    private final StoredConfig config;

    protected IsolatedRepository(Repository disk, StoredConfig config) {
        super(new RepositoryBuilder().setGitDir(disk.getDirectory()).setFS(disk.getFS()));
        this.disk = disk;
        this.config = config;
    }

    /** Creates an empty repository in a new subdirectory of {@code parent}. The caller closes it and deletes the parent. */
    public static Repository createIn(Path parent) {
        try {
            Path directory = Files.createDirectories(parent).toRealPath().resolve(NAME);
            skipTimestampMeasurement(directory);
            Files.createDirectory(directory);
            for (String name : WATCHED) {
                Files.createDirectories(directory.resolve(name));
            }
            Files.writeString(directory.resolve("HEAD"), "ref: refs/heads/main\n");
            FileBasedConfig config = new FileBasedConfig(
                    Files.writeString(directory.resolve("config"), CONFIG).toFile(), FS.DETECTED);
            config.load();
            return new IsolatedRepository(
                    new FileRepositoryBuilder()
                            .setGitDir(directory.toFile())
                            .setBare()
                            .build(),
                    config);
        } catch (IOException | ConfigInvalidException e) {
            throw API.gitException(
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

    @Override
    public StoredConfig getConfig() {
        return config;
    }

    @Override
    public ObjectDatabase getObjectDatabase() {
        return disk.getObjectDatabase();
    }

    @Override
    public RefDatabase getRefDatabase() {
        return disk.getRefDatabase();
    }

    @Override
    public String getIdentifier() {
        return disk.getIdentifier();
    }

    @Override
    public AttributesNodeProvider createAttributesNodeProvider() {
        return disk.createAttributesNodeProvider();
    }

    @Override
    public void create(boolean bare) {}

    @Override
    public void scanForRepoChanges() {}

    @Override
    public void notifyIndexChanged(boolean internal) {}
}
