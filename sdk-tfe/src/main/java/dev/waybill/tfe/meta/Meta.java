package dev.waybill.tfe.meta;

import dev.waybill.tfe.Api;

/**
 * Reads what the server says of itself. Thread-safe.
 *
 * @since 0.2
 */
public final class Meta {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#meta()} does, which is the usual way here. */
    public Meta(Api api) {
        this.api = api;
    }

    /** Reads the addresses that HCP Terraform uses, for a firewall's rules. */
    public IpRanges readIpRanges() {
        return api.get("/api/meta/ip-ranges").plain(IpRanges::new);
    }
}
