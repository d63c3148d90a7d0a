package dev.waybill.tfe.admin;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;

/**
 * A tool's archive for one system.
 *
 * @since 0.2
 */
public final class ToolBuild extends View {
    ToolBuild(Value attributes) {
        super(attributes);
    }

    /** Returns the operating system, such as {@code linux}. */
    public String os() {
        return text("os");
    }

    /** Returns the architecture, such as {@code arm64}. */
    public String arch() {
        return text("arch");
    }

    /** Returns where the archive is. */
    public String url() {
        return text("url");
    }

    /** Returns its SHA-256, in hex. */
    public String sha() {
        return text("sha");
    }
}
