package dev.waybill.tfe.users;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Api;
import java.util.Map;

/**
 * Calls on the account that the client's token belongs to. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/account">API's page</a>.
 */
public final class Users {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#users()} does, which is the usual way here. */
    public Users(Api api) {
        this.api = api;
    }

    /**
     * Reads the token's account, which also proves that the token works. A team or organization token gets a stand-in
     * user.
     */
    public User readCurrent() {
        return api.get("/account/details").one(User::new);
    }

    /** Changes the caller's name or email address. */
    public User updateCurrent(UserOptions options) {
        return api.patch("/account/update").body("users", options).one(User::new);
    }

    /** Changes the caller's password. */
    public User changePassword(Secret current, Secret replacement) {
        Map<String, String> attributes = Map.of(
                "current_password",
                current.reveal(),
                "password",
                replacement.reveal(),
                "password_confirmation",
                replacement.reveal());
        // A repeat would present a password that is no longer current.
        return api.patch("/account/password")
                .data(Map.of("type", "users", "attributes", attributes))
                .conceal(current)
                .conceal(replacement)
                .once()
                .one(User::new);
    }

    /**
     * Reads what anyone may know of a user.
     *
     * @since 0.2
     */
    public User read(String userId) {
        return api.get("/users/{}", userId).one(User::new);
    }
}
