package dev.waybill.gitstate;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Sleeper;
import dev.waybill.gitstate.internal.pulls.ForgeAddress;
import dev.waybill.gitstate.internal.pulls.ForgeClient;
import dev.waybill.gitstate.internal.transport.GitUrl;
import dev.waybill.gitstate.internal.transport.HttpAddresses;
import dev.waybill.gitstate.internal.transport.RestApi;
import java.net.URI;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a store opens pull requests, for {@link GitStateStore.Builder#pullRequests}. Immutable.
 *
 * @since 0.2
 */
public final class PullRequests {
    private final Forge forge;
    private final @Nullable URI apiAddress;
    private final @Nullable GitCredentials credentials;
    private final @Nullable MergeMethod merge;

    private PullRequests(Builder builder) {
        forge = builder.forge;
        apiAddress = builder.apiAddress;
        credentials = builder.credentials;
        merge = builder.merge;
    }

    /** The default settings: they use the store's credentials, derive the API's address from its URL, and leave merging to people. */
    public static PullRequests of(Forge forge) {
        return builder(forge).build();
    }

    /** Starts from the settings of {@link #of}. */
    public static Builder builder(Forge forge) {
        return new Builder(forge);
    }

    ForgeClient connect(GitUrl url, GitAccess access, String base, Clock clock, Sleeper sleeper) {
        GitAccess forApi = credentials == null
                ? access
                : access.toBuilder().credentials(credentials).build();
        ForgeAddress address = ForgeAddress.of(forge, url, apiAddress);
        return ForgeClient.of(
                forge,
                address.repository(),
                base,
                manners -> new RestApi(address.api(), url, forApi.settings(), manners, clock, sleeper));
    }

    Optional<MergeMethod> merge() {
        return Optional.ofNullable(merge);
    }

    /** Describes how pull requests are opened and merged. Not thread-safe. */
    public static final class Builder {
        private final Forge forge;
        private @Nullable URI apiAddress;
        private @Nullable GitCredentials credentials;
        private @Nullable MergeMethod merge;

        private Builder(Forge forge) {
            this.forge = Objects.requireNonNull(forge);
        }

        /** The API's root, such as {@code https://HOST/api/v4}, where the Git URL does not lead to it. It is sent the credentials. */
        public Builder apiAddress(URI apiAddress) {
            if (!HttpAddresses.isBase(apiAddress)) {
                throw new InvalidInputException(
                        "The API's address must look like https://HOST/api/v1, with no user or query.");
            }
            this.apiAddress = apiAddress;
            return this;
        }

        /** Credentials for the API alone. A store that pushes over SSH needs them. */
        public Builder credentials(GitCredentials credentials) {
            this.credentials = Objects.requireNonNull(credentials);
            return this;
        }

        /** Has each call merge its pull request if the server allows that by then, unless it holds someone else's commit. */
        public Builder merge(MergeMethod method) {
            this.merge = Objects.requireNonNull(method);
            return this;
        }

        /** Makes the settings. The builder stays usable. */
        public PullRequests build() {
            return new PullRequests(this);
        }
    }
}
