package dev.waybill.tfe.vcs;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.projects.Project;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An organization's connection to a version control provider. */
public final class OAuthClient extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public OAuthClient(ApiObject source) {
        super(source);
    }

    /** Returns the display name. */
    public Optional<String> name() {
        return optionalText("name");
    }

    /** Returns the product. */
    public ServiceProvider serviceProvider() {
        return choice("service-provider", ServiceProvider::of);
    }

    /** Returns the product's name as people know it. */
    public Optional<String> serviceProviderDisplayName() {
        return optionalText("service-provider-display-name");
    }

    /** Returns the provider's home page. */
    public Optional<String> httpUrl() {
        return optionalText("http-url");
    }

    /** Returns the base of the provider's API. */
    public Optional<String> apiUrl() {
        return optionalText("api-url");
    }

    /** Returns the OAuth application's client id. */
    public Optional<String> key() {
        return optionalText("key");
    }

    /** Returns the OAuth application's secret, if the server shows it. */
    public Optional<Secret> secret() {
        return secret("secret");
    }

    /** Returns the public key of a Bitbucket Data Center application link. */
    public Optional<String> rsaPublicKey() {
        return optionalText("rsa-public-key");
    }

    /** Returns the Microsoft Entra tenant of an Azure DevOps connection. */
    public Optional<String> adoEntraTenantId() {
        return optionalText("ado-entra-tenant-id");
    }

    /** Returns the address to register with the provider as the OAuth callback. */
    public Optional<String> callbackUrl() {
        return optionalText("callback-url");
    }

    /** Returns the path on the server at which a person authorizes the connection. */
    public Optional<String> connectPath() {
        return optionalText("connect-path");
    }

    /** Returns the id that appears in the callback address. */
    public Optional<String> uuid() {
        return optionalText("uuid");
    }

    /** Tells whether every project may use it. */
    public boolean organizationScoped() {
        return flag("organization-scoped");
    }

    /** Returns the workspaces that deleting it would disconnect; empty unless asked for. */
    public List<String> affectedWorkspaces() {
        return texts("affected-workspaces");
    }

    /** Returns how many workspaces deleting it would disconnect; empty unless asked for. */
    public Optional<Integer> affectedWorkspacesCount() {
        return optionalInteger("affected-workspaces-count");
    }

    /** Returns when it was created. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the pool whose agents reach a private provider. */
    public Related<AgentPool> agentPool() {
        return related("agent-pool", AgentPool::new);
    }

    /** Returns the projects that may use it. */
    public RelatedList<Project> projects() {
        return relatedList("projects", Project::new);
    }

    /** Returns the tokens obtained through it. */
    public RelatedList<OAuthToken> oauthTokens() {
        return relatedList("oauth-tokens", OAuthToken::new);
    }
}
