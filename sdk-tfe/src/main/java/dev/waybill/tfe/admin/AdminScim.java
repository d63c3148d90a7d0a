package dev.waybill.tfe.admin;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.tokens.AuthenticationToken;
import dev.waybill.tfe.tokens.TokenOptions;
import java.util.Map;

/**
 * Calls on the provisioning of users and teams by an identity provider. Thread-safe.
 *
 * @since 0.2
 */
public final class AdminScim {
    private static final String MAPPING = "/admin/teams/{}/scim-group-mapping";

    private final Api api;

    AdminScim(Api api) {
        this.api = api;
    }

    /** Reads the settings. */
    public ScimSettings readSettings() {
        return api.get("/admin/scim-settings").one(ScimSettings::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public ScimSettings updateSettings(ScimSettingsOptions options) {
        return api.patch("/admin/scim-settings").body("scim-settings", options).one(ScimSettings::new);
    }

    /** Switches provisioning off and resets it. */
    public void deleteSettings() {
        api.delete("/admin/scim-settings").send();
    }

    /** Lists the identity provider's tokens, without their secrets. */
    public PagedList<AuthenticationToken> listTokens() {
        return api.get("/admin/scim-tokens").unpaged().list(AuthenticationToken::new);
    }

    /** Reads a token, without its secret. */
    public AuthenticationToken readToken(String tokenId) {
        return api.get("/admin/scim-tokens/{}", tokenId).one(AuthenticationToken::new);
    }

    /** Creates a token, which needs a description. Store its secret at once. */
    public AuthenticationToken createToken(TokenOptions options) {
        return api.post("/admin/scim-tokens")
                .body("authentication-tokens", options)
                .one(AuthenticationToken::new);
    }

    /** Lists the groups that the identity provider has sent. */
    public PagedList<ScimGroup> listGroups() {
        return api.get("/admin/scim-groups").list(ScimGroup::new);
    }

    /** Makes a group's members the members of a team. */
    public void mapTeam(String teamId, String groupId) {
        api.post(MAPPING, teamId)
                .attributes("scim-group-mappings", Map.of("scim-group-id", groupId))
                .send();
    }

    /** Stops a team from following its group, or lets it again. */
    public void pauseTeam(String teamId, boolean paused) {
        api.patch(MAPPING, teamId)
                .attributes("scim-group-mappings", Map.of("scim-sync-paused", paused))
                .send();
    }

    /** Undoes {@link #mapTeam}. */
    public void unmapTeam(String teamId) {
        api.delete(MAPPING, teamId).send();
    }
}
