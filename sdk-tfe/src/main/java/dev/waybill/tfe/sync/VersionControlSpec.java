package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import java.util.Collection;

/** The repository of a {@link WorkspaceSpec}, and which pushes start runs. Immutable. */
public final class VersionControlSpec {
    private final Value fields;

    private VersionControlSpec(Value fields) {
        this.fields = fields;
    }

    /** The default branch of a repository such as {@code acme/infra}, reached through a VCS connection's token. */
    public static VersionControlSpec of(String repository, String oauthTokenId) {
        return new VersionControlSpec(
                Value.emptyMap().with("repository", repository).with("oAuthTokenID", oauthTokenId));
    }

    /** A copy that follows another branch. */
    public VersionControlSpec withBranch(String branch) {
        return new VersionControlSpec(fields.with("branch", branch));
    }

    /** A copy that says whether pull requests get a plan. */
    public VersionControlSpec withSpeculativePlans(boolean enabled) {
        return new VersionControlSpec(fields.with("speculativePlans", enabled));
    }

    /** A copy that runs only for changes in the working directory (true), or for every push (false). */
    public VersionControlSpec withFileTriggers(boolean enabled) {
        return new VersionControlSpec(fields.with("enableFileTriggers", enabled));
    }

    /** A copy that runs only for changed files that match these globs, from the repository's root. */
    public VersionControlSpec withTriggerPatterns(Collection<String> patterns) {
        return new VersionControlSpec(withFileTriggers(true).fields.with("triggerPatterns", patterns));
    }

    /** A copy that runs for changes in these directories and the working directory. Not together with patterns. */
    public VersionControlSpec withTriggerPrefixes(Collection<String> prefixes) {
        return new VersionControlSpec(withFileTriggers(true).fields.with("triggerPrefixes", prefixes));
    }

    Value toValue() {
        return fields;
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
