package dev.waybill.tfe.registry;

import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.internal.Uploads;
import dev.waybill.tfe.internal.jsonapi.TagDocuments;
import dev.waybill.tfe.tags.TagBinding;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/**
 * Publishes and manages the providers of an organization's registry. Thread-safe.
 *
 * @since 0.2
 */
public final class RegistryProviders {
    private static final String PROVIDER = "/organizations/{}/registry-providers/{}/{}/{}";
    private static final String VERSION = PROVIDER + "/versions/{}";

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#registryProviders()} does, which is the usual way here. */
    public RegistryProviders(Api api) {
        this.api = api;
    }

    /**
     * Publishes a release: creates the provider if need be, then the version, and uploads the checksums, their
     * signature and each platform's archive. The key is one of {@link GpgKeys}, and the protocols are such as {@code
     * 5.0} or {@code 6.0}.
     *
     * <p>A version that exists is refused, never replaced, and so is one that failed part of the way, until {@link
     * #deleteVersion}.
     */
    public ProviderVersion publish(
            ProviderId provider, String keyId, Collection<String> protocols, ProviderRelease release) {
        if (!release.name().equals(provider.name())) {
            throw new InvalidInputException(
                    "The release is of the provider " + release.name() + ", not of " + provider + ". Check the path.");
        }
        if (find(provider).isEmpty()) {
            create(provider);
        }
        ProviderVersion version = createVersion(provider, release.version(), keyId, protocols);
        Uploads.send(
                api,
                version,
                version.shasumsUploadUrl(),
                release.shasums(),
                () -> readVersion(provider, release.version()).shasumsUploaded());
        Uploads.send(
                api,
                version,
                version.signatureUploadUrl(),
                release.signature(),
                () -> readVersion(provider, release.version()).signatureUploaded());
        for (ProviderRelease.Binary binary : release.binaries()) {
            ProviderPlatformOptions options = ProviderPlatformOptions.builder()
                    .os(binary.os())
                    .arch(binary.arch())
                    .filename(binary.name())
                    .shasum(binary.shasum())
                    .build();
            ProviderPlatform platform = createPlatform(provider, release.version(), options);
            Uploads.send(
                    api,
                    platform,
                    platform.binaryUploadUrl(),
                    binary.file(),
                    () -> readPlatform(provider, release.version(), binary.os(), binary.arch())
                            .binaryUploaded());
        }
        return readVersion(provider, release.version());
    }

    /** Lists the providers that an organization can use, with those shared with it. */
    public PagedList<RegistryProvider> list(String organization) {
        return list(organization, RegistryListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<RegistryProvider> list(String organization, RegistryListOptions options) {
        return api.get("/organizations/{}/registry-providers", organization)
                .query(options)
                .list(RegistryProvider::new);
    }

    /** Reads a provider. */
    public RegistryProvider read(ProviderId provider) {
        return api.get(PROVIDER, provider.path()).one(RegistryProvider::new);
    }

    /** Reads a provider by its id. */
    public RegistryProvider read(String providerId) {
        return api.get("/registry-providers/{}", providerId).one(RegistryProvider::new);
    }

    /** Reads a provider, or returns empty if there is none that the token may see. */
    public Optional<RegistryProvider> find(ProviderId provider) {
        return api.get(PROVIDER, provider.path()).find(RegistryProvider::new);
    }

    /** Creates a private provider with no versions, or lists a public one. */
    public RegistryProvider create(ProviderId provider) {
        return api.post("/organizations/{}/registry-providers", provider.organization())
                .attributes(
                        "registry-providers",
                        Map.of(
                                "name",
                                provider.name(),
                                "namespace",
                                provider.namespace(),
                                "registry-name",
                                provider.registryName()))
                .one(RegistryProvider::new);
    }

    /** Deletes a provider with all its versions. */
    public void delete(ProviderId provider) {
        api.delete(PROVIDER, provider.path()).send();
    }

    /** Lists a provider's tags. */
    public PagedList<TagBinding> listTagBindings(String providerId) {
        return api.get("/registry-providers/{}/tag-bindings", providerId)
                .unpaged()
                .list(TagBinding::new);
    }

    /** Replaces all of a provider's tags. */
    public RegistryProvider replaceTagBindings(ProviderId provider, Map<String, String> tags) {
        return api.patch(PROVIDER, provider.path())
                .data(TagDocuments.owner("registry-providers", tags))
                .one(RegistryProvider::new);
    }

    /** Lists a provider's versions. */
    public PagedList<ProviderVersion> listVersions(ProviderId provider) {
        return api.get(PROVIDER + "/versions", provider.path()).list(ProviderVersion::new);
    }

    /** Reads a version. */
    public ProviderVersion readVersion(ProviderId provider, String version) {
        return api.get(VERSION, provider.path(version)).one(ProviderVersion::new);
    }

    /** Creates a version that waits for its files. {@link #publish} does it all. */
    public ProviderVersion createVersion(
            ProviderId provider, String version, String keyId, Collection<String> protocols) {
        return api.post(PROVIDER + "/versions", provider.path())
                .attributes(
                        "registry-provider-versions",
                        Map.of("version", version, "key-id", keyId, "protocols", protocols))
                .one(ProviderVersion::new);
    }

    /** Deletes a version with all its platforms. */
    public void deleteVersion(ProviderId provider, String version) {
        api.delete(VERSION, provider.path(version)).send();
    }

    /** Lists a version's platforms. */
    public PagedList<ProviderPlatform> listPlatforms(ProviderId provider, String version) {
        return api.get(VERSION + "/platforms", provider.path(version)).list(ProviderPlatform::new);
    }

    /** Reads a platform. */
    public ProviderPlatform readPlatform(ProviderId provider, String version, String os, String arch) {
        return api.get(VERSION + "/platforms/{}/{}", provider.path(version, os, arch))
                .one(ProviderPlatform::new);
    }

    /** Creates a platform that waits for its archive. */
    public ProviderPlatform createPlatform(ProviderId provider, String version, ProviderPlatformOptions options) {
        return api.post(VERSION + "/platforms", provider.path(version))
                .body("registry-provider-version-platforms", options)
                .one(ProviderPlatform::new);
    }

    /** Deletes a platform. */
    public void deletePlatform(ProviderId provider, String version, String os, String arch) {
        api.delete(VERSION + "/platforms/{}/{}", provider.path(version, os, arch))
                .send();
    }
}
