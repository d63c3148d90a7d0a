package dev.waybill.tfe.meta;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import java.util.List;

/**
 * The addresses that HCP Terraform uses, in CIDR notation.
 *
 * @since 0.2
 */
public final class IpRanges extends View {
    IpRanges(Value attributes) {
        super(attributes);
    }

    /** Returns those at which it serves the API. */
    public List<String> api() {
        return texts("api");
    }

    /** Returns those from which it sends notifications. */
    public List<String> notifications() {
        return texts("notifications");
    }

    /** Returns those from which policies make requests. */
    public List<String> sentinel() {
        return texts("sentinel");
    }

    /** Returns those from which it reaches version control. */
    public List<String> vcs() {
        return texts("vcs");
    }
}
