package dev.waybill.tfe.tokens;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.teams.Team;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** A user, team, organization or agent token. */
public final class AuthenticationToken extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public AuthenticationToken(ApiObject source) {
        super(source);
    }

    /** Returns the label given at creation. It need not be unique. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns the secret, which only the answer to the creating call holds. */
    public Optional<Secret> token() {
        return secret("token");
    }

    /** Returns when it was created. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns when it was last presented; empty if never. */
    public Optional<Instant> lastUsedAt() {
        return optionalTime("last-used-at");
    }

    /** Returns when it stops working; empty if never. */
    public Optional<Instant> expiredAt() {
        return optionalTime("expired-at");
    }

    /** Returns the user, team or organization that created it. */
    public Related<ApiObject> createdBy() {
        return related("created-by", Function.identity());
    }

    /** Returns the team that a team token acts for. */
    public Related<Team> team() {
        return related("team", Team::new);
    }
}
