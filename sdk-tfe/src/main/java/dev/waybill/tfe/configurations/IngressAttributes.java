package dev.waybill.tfe.configurations;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.users.User;
import java.util.Optional;

/** The commit from which a configuration version was fetched. */
public final class IngressAttributes extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public IngressAttributes(ApiObject source) {
        super(source);
    }

    /** Returns the repository's name, such as {@code acme/network}. */
    public Optional<String> identifier() {
        return optionalText("identifier");
    }

    /** Returns the branch that was pushed to. */
    public Optional<String> branch() {
        return optionalText("branch");
    }

    /** Returns the Git tag that was pushed. */
    public Optional<String> tag() {
        return optionalText("tag");
    }

    /** Tells whether the branch is the repository's default one. */
    public boolean onDefaultBranch() {
        return flag("on-default-branch");
    }

    /** Returns the full id of the commit. */
    public Optional<String> commitSha() {
        return optionalText("commit-sha");
    }

    /** Returns the commit's message. */
    public Optional<String> commitMessage() {
        return optionalText("commit-message");
    }

    /** Returns the commit's web page. */
    public Optional<String> commitUrl() {
        return optionalText("commit-url");
    }

    /** Returns the web page of what the push changed. */
    public Optional<String> compareUrl() {
        return optionalText("compare-url");
    }

    /** Returns the address from which the repository is cloned. */
    public Optional<String> cloneUrl() {
        return optionalText("clone-url");
    }

    /** Tells whether the commit is the head of a pull request. */
    public boolean isPullRequest() {
        return flag("is-pull-request");
    }

    /** Returns the number of that pull request. */
    public Optional<Integer> pullRequestNumber() {
        return optionalInteger("pull-request-number");
    }

    /** Returns its web page. */
    public Optional<String> pullRequestUrl() {
        return optionalText("pull-request-url");
    }

    /** Returns its title. */
    public Optional<String> pullRequestTitle() {
        return optionalText("pull-request-title");
    }

    /** Returns its description. */
    public Optional<String> pullRequestBody() {
        return optionalText("pull-request-body");
    }

    /** Returns who pushed, by their name at the host. */
    public Optional<String> senderUsername() {
        return optionalText("sender-username");
    }

    /** Returns their picture. */
    public Optional<String> senderAvatarUrl() {
        return optionalText("sender-avatar-url");
    }

    /** Returns their web page. */
    public Optional<String> senderHtmlUrl() {
        return optionalText("sender-html-url");
    }

    /** Returns the user who had it fetched. */
    public Related<User> createdBy() {
        return related("created-by", User::new);
    }
}
