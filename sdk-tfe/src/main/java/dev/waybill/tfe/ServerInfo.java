package dev.waybill.tfe;

import java.util.Optional;

/** What a server says about itself. Immutable. */
public final class ServerInfo {
    private final ApiResponse ping;

    ServerInfo(ApiResponse ping) {
        this.ping = ping;
    }

    /** Returns {@code HCP Terraform} or {@code Terraform Enterprise}, which is assumed where the server is silent. */
    public String appName() {
        return ping.header("TFP-AppName").orElse("Terraform Enterprise");
    }

    /** Tells whether this is the hosted service, under its present or its former name. */
    public boolean isCloud() {
        return appName().equals("HCP Terraform") || appName().equals("Terraform Cloud");
    }

    /** Returns the API's version, such as {@code 2.6}. */
    public Optional<String> apiVersion() {
        return ping.header("TFP-API-Version");
    }

    /** Returns the Enterprise release, such as {@code 1.0.3} or the older {@code v202208-3}. */
    public Optional<String> release() {
        return ping.header("X-TFE-Current-Version").or(() -> ping.header("X-TFE-Version"));
    }

    @Override
    public String toString() {
        return appName() + release().map(release -> " " + release).orElse("");
    }
}
