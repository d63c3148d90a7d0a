package dev.waybill.tfe.vcs;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * A repository that an installation can read.
 *
 * @since 0.2
 */
public final class GitHubRepository extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public GitHubRepository(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns the owner and the name, as workspaces take it. */
    public String identifier() {
        return text("identifier");
    }

    /** Returns the installation. */
    public Optional<String> installationId() {
        return optionalText("installation-id");
    }

    /** Tells whether it is private. */
    public boolean isPrivate() {
        return flag("private");
    }
}
