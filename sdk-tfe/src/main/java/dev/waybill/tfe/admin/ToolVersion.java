package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A version of Terraform, Sentinel or OPA that the installation offers.
 *
 * @since 0.2
 */
public final class ToolVersion extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ToolVersion(ApiObject source) {
        super(source);
    }

    /** Returns the version number. */
    public String version() {
        return text("version");
    }

    /** Returns where its archive for Linux on amd64 is. */
    public Optional<String> url() {
        return optionalText("url");
    }

    /** Returns that archive's SHA-256, in hex. */
    public Optional<String> sha() {
        return optionalText("sha");
    }

    /** Returns its archives for each system. */
    public List<ToolBuild> builds() {
        return views("archs", ToolBuild::new);
    }

    /** Tells whether it can be chosen. */
    public boolean enabled() {
        return flag("enabled");
    }

    /** Tells whether it is HashiCorp's own release. */
    public boolean official() {
        return flag("official");
    }

    /** Tells whether it is a pre-release. */
    public boolean beta() {
        return flag("beta");
    }

    /** Tells whether its users are warned off it. */
    public boolean deprecated() {
        return flag("deprecated");
    }

    /** Returns why they are. */
    public Optional<String> deprecatedReason() {
        return optionalText("deprecated-reason");
    }

    /** Returns how many workspaces or policy sets use it. */
    public Optional<Integer> usage() {
        return optionalInteger("usage");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }
}
