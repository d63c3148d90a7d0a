package dev.waybill.gitstate;

import dev.waybill.core.Choice;

/**
 * How Waybill merges a pull request. Compare with {@code equals}.
 *
 * @since 0.2
 */
public final class MergeMethod extends Choice {
    /** With a merge commit. On GitLab, as the project is set up. */
    public static final MergeMethod MERGE = new MergeMethod("merge");
    /** As one new commit. */
    public static final MergeMethod SQUASH = new MergeMethod("squash");
    /** By replaying the commit on the base branch. On GitLab, as the project is set up. */
    public static final MergeMethod REBASE = new MergeMethod("rebase");

    private MergeMethod(String value) {
        super(value);
    }
}
