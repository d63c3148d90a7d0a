package dev.waybill.tfe.workspaces;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/** The README at the root of a workspace's configuration. */
public final class WorkspaceReadme extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public WorkspaceReadme(ApiObject source) {
        super(source);
    }

    /** Returns the text as it was written. */
    public Optional<String> rawMarkdown() {
        return optionalText("raw-markdown");
    }
}
