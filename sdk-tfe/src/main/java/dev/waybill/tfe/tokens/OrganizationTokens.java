package dev.waybill.tfe.tokens;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Durations;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Calls on the tokens that belong to an organization, and on how long any token may live in it. Thread-safe.
 *
 * @since 0.2
 */
public final class OrganizationTokens {
    private static final String TOKEN = "/organizations/{}/authentication-token";

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#organizationTokens()} does, which is the usual way here. */
    public OrganizationTokens(Api api) {
        this.api = api;
    }

    /** Reads the organization's one API token, without its secret. */
    public AuthenticationToken read(String organization) {
        return api.get(TOKEN, organization).one(AuthenticationToken::new);
    }

    /** Creates the API token, which revokes the one before. Store its secret at once. */
    public AuthenticationToken regenerate(String organization, TokenOptions options) {
        return api.post(TOKEN, organization)
                .body("authentication-token", options)
                .one(AuthenticationToken::new);
    }

    /** Revokes the API token. */
    public void delete(String organization) {
        api.delete(TOKEN, organization).send();
    }

    /** Reads the one token that can only read the audit trail, without its secret. */
    public AuthenticationToken readForAuditTrail(String organization) {
        return api.get(TOKEN, organization).query("token", auditTrailKind()).one(AuthenticationToken::new);
    }

    /**
     * Creates the audit trail's token, which revokes the one before. Only HCP Terraform has one, and any other server
     * is refused.
     */
    public AuthenticationToken regenerateForAuditTrail(String organization, TokenOptions options) {
        return api.post(TOKEN, organization)
                .body("authentication-token", options)
                .query("token", auditTrailKind())
                .one(AuthenticationToken::new);
    }

    /** Revokes the audit trail's token. Only HCP Terraform has one, and any other server is refused. */
    public void deleteForAuditTrail(String organization) {
        api.delete(TOKEN, organization).query("token", auditTrailKind()).send();
    }

    /** Lists the tokens of the metrics service, without their secrets. */
    public PagedList<MetricsToken> listForMetrics(String organization) {
        return api.get("/organizations/{}/metrics-tokens", organization)
                .unpaged()
                .list(MetricsToken::new);
    }

    /** Creates a token for the metrics service. Store its secret at once. */
    public MetricsToken createForMetrics(String organization, MetricsTokenOptions options) {
        return api.post("/organizations/{}/metrics-tokens", organization)
                .body("metrics-tokens", options)
                .one(MetricsToken::new);
    }

    /** Revokes a token of the metrics service. */
    public void deleteForMetrics(String organization, String tokenId) {
        api.delete("/organizations/{}/metrics-tokens/{}", organization, tokenId).send();
    }

    /** Lists how long each kind of token may live. */
    public PagedList<TokenTtlPolicy> listTtlPolicies(String organization) {
        return api.get("/organizations/{}/token-ttl-policies", organization)
                .unpaged()
                .list(TokenTtlPolicy::new);
    }

    /** Limits how long one kind of token may live. Tokens that exist and are older may stop working. */
    public void updateTtlPolicy(String organization, TokenKind kind, Duration longest) {
        Map<String, Object> policy = Map.of(
                "token-type",
                kind,
                "max-ttl-ms",
                Durations.positive("A token's life", longest).toMillis());
        api.patch("/organizations/{}/token-ttl-policies", organization)
                .attributes("organization-token-ttl-policies", Map.of("token-ttl-policies", List.of(policy)))
                .send();
    }

    private String auditTrailKind() {
        // A server that ignored the parameter would act on the organization's API token instead.
        if (!api.get("/ping")
                .send()
                .header("TFP-AppName")
                .filter(Set.of("HCP Terraform", "Terraform Cloud")::contains)
                .isPresent()) {
            throw new InvalidInputException(api.address()
                    + " is not HCP Terraform, so it has no audit trail tokens. Use the organization's token.");
        }
        return "audit-trails";
    }
}
