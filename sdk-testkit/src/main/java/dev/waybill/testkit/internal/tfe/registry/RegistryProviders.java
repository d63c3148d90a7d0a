package dev.waybill.testkit.internal.tfe.registry;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import dev.waybill.testkit.internal.tfe.routing.SignedUrls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Providers with their versions and platforms, and the protocol by which Terraform finds and downloads them. */
public final class RegistryProviders implements Area {
    /** What service discovery names as {@code providers.v1}. */
    public static final String SERVICE = Catalog.PROTOCOL + "/providers/";

    private static final String TYPE = "registry-providers";
    private static final String VERSIONS = "registry-provider-versions";
    private static final String PLATFORMS = "registry-provider-platforms";
    private static final List<String> TARGET = List.of("os", "arch");
    private static final Value PERMISSIONS = Documents.allowing("delete upload-asset");
    private static final Schema PROVIDER = new Schema()
            .text("name", Catalog.NAME)
            .text("namespace", Schema.NAME)
            .choice("registry-name", "private", "public")
            .required("name");
    private static final Schema VERSION = new Schema()
            .text("version", Catalog.SEMVER)
            .texts("key-id")
            .list("protocols", "4.0", "5.0", "6.0")
            .required("version", "key-id");
    private static final Schema PLATFORM = new Schema()
            .text("os", "[a-z0-9]+")
            .text("arch", "[a-z0-9]+")
            .text("shasum", "\\p{XDigit}{64}")
            .texts("filename")
            .required("os", "arch", "shasum", "filename");

    private final World world;
    private final SignedUrls urls;
    /** The URL from which each uploaded file is downloaded. */
    private final Map<Asset, Supplier<String>> downloads = new HashMap<>();

    private record Asset(Resource owner, String name) {}

    public RegistryProviders(World world, SignedUrls urls) {
        this.world = world;
        this.urls = urls;
    }

    @Override
    public void addRoutes(Router router) {
        String all = " /organizations/{}/" + TYPE;
        String provider = all + "/{text}/{text}/{text}";
        String version = provider + "/versions/{text}";
        router.on("GET" + all, call -> Catalog.list(call, TYPE));
        router.on("POST" + all, this::create);
        router.on("GET /registry-providers/{}", Call::show);
        router.on(
                "GET" + provider + "/versions",
                call -> call.page(VERSIONS, addressed(call).children(VERSIONS)));
        router.on("POST" + provider + "/versions", this::createVersion);
        router.on(
                "GET" + version + "/platforms",
                call -> call.page(PLATFORMS, addressed(call).children(PLATFORMS)));
        router.on("POST" + version + "/platforms", this::createPlatform);
        for (String path : List.of(provider, version, version + "/platforms/{text}/{text}")) {
            router.on("GET" + path, call -> call.ok(addressed(call)));
            router.on("DELETE" + path, call -> {
                world.remove(addressed(call));
                return Reply.empty(204);
            });
        }
        String protocol = "GET " + SERVICE + "{organizations}/{text}";
        router.on(protocol + "/versions", this::listVersions);
        router.on(protocol + "/{text}/download/{text}/{text}", this::describePackage);
    }

    private static Resource addressed(Call call) {
        return find(call.target(), call.texts);
    }

    /** A provider, or its version, or that version's platform, according to how far the address goes. */
    private static Resource find(Resource organization, List<String> address) {
        Resource provider = Catalog.get(organization, TYPE, Catalog.ADDRESS, address.subList(0, 3));
        if (address.size() == 3) {
            return provider;
        }
        Resource version = Catalog.version(provider, VERSIONS, address.get(3));
        return address.size() == 4 ? version : Catalog.get(version, PLATFORMS, TARGET, address.subList(4, 6));
    }

    private Reply create(Call call) {
        Resource provider = Catalog.addEntry(
                world,
                call.target(),
                TYPE,
                "prov",
                PROVIDER.merge(null, call.input(TYPE).attributes()),
                3);
        // The documentation names the relationship one way, and go-tfe the other.
        return call.created(provider.set("permissions", Documents.allowing("delete"))
                .computeMany("versions", () -> provider.children(VERSIONS))
                .computeMany(VERSIONS, () -> provider.children(VERSIONS)));
    }

    private Reply createVersion(Call call) {
        Resource provider = addressed(call);
        Attributes attributes = VERSION.merge(null, call.input(VERSIONS).attributes());
        if (GpgKeys.find(provider.owner(), attributes.text("key-id")).isEmpty()) {
            throw Refusal.invalid("key-id", "must name one of the organization's GPG keys");
        }
        Resource version = Catalog.addVersion(world, provider, VERSIONS, "provver", attributes);
        offer(version, "shasums");
        offer(version, "shasums-sig");
        return call.created(version.set("permissions", PERMISSIONS)
                .relate("registry-provider", provider)
                .computeMany("platforms", () -> version.children(PLATFORMS)));
    }

    private Reply createPlatform(Call call) {
        Resource version = addressed(call);
        Attributes attributes = PLATFORM.merge(
                null,
                call.input(PLATFORMS, "registry-provider-version-platforms").attributes());
        Resource platform = Catalog.add(world, version, PLATFORMS, "provpltfrm", attributes, TARGET);
        offer(platform, "provider-binary");
        return call.created(platform.set("permissions", PERMISSIONS).relate("registry-provider-version", version));
    }

    /** Gives the owner a link to upload a file to, once, and from then on a link to download it from. */
    private void offer(Resource owner, String name) {
        Asset asset = new Asset(owner, name);
        Supplier<String> upload = urls.sign("PUT", SignedUrls.LONG, call -> {
            if (owner.isDeleted() || downloads.containsKey(asset)) {
                throw Refusal.notFound();
            }
            byte[] content = call.request.body();
            downloads.put(asset, urls.sign("GET", SignedUrls.LONG, download -> {
                if (owner.isDeleted()) {
                    throw Refusal.notFound();
                }
                return Reply.bytes(200, "application/octet-stream", content);
            }));
            return Reply.empty(200);
        });
        owner.compute(name + "-uploaded", () -> downloads.containsKey(asset))
                .computeLink(name + "-upload", () -> downloads.containsKey(asset) ? null : upload.get())
                .computeLink(name + "-download", () -> downloads.containsKey(asset) ? url(owner, name) : null);
    }

    private String url(Resource owner, String name) {
        return Optional.ofNullable(downloads.get(new Asset(owner, name)))
                .orElseThrow(Refusal::notFound)
                .get();
    }

    private Reply listVersions(Call call) {
        List<Object> versions = new ArrayList<>();
        for (Resource version :
                find(call.target(), Catalog.privateAddress(call, 3)).children(VERSIONS)) {
            List<?> platforms = version
                    .children(PLATFORMS, platform -> downloads.containsKey(new Asset(platform, "provider-binary")))
                    .stream()
                    .map(platform -> object("os", platform.get("os"), "arch", platform.get("arch")))
                    .toList();
            if (!platforms.isEmpty()
                    && Stream.of("shasums", "shasums-sig")
                            .allMatch(name -> downloads.containsKey(new Asset(version, name)))) {
                versions.add(object(
                        "version",
                        version.get("version"),
                        "protocols",
                        version.get("protocols"),
                        "platforms",
                        platforms));
            }
        }
        return Reply.json(Map.of("versions", versions));
    }

    private Reply describePackage(Call call) {
        Resource platform = find(call.target(), Catalog.privateAddress(call, 6));
        Resource version = platform.owner();
        Resource key = GpgKeys.find(call.target(), version.text("key-id")).orElseThrow(Refusal::notFound);
        Map<String, @Nullable Object> described = object("protocols", version.get("protocols"));
        Stream.of("os", "arch", "filename", "shasum").forEach(name -> described.put(name, platform.get(name)));
        described.put("download_url", url(platform, "provider-binary"));
        described.put("shasums_url", url(version, "shasums"));
        described.put("shasums_signature_url", url(version, "shasums-sig"));
        described.put(
                "signing_keys",
                Map.of(
                        "gpg_public_keys",
                        List.of(object("key_id", key.get("key-id"), "ascii_armor", key.get("ascii-armor")))));
        return Reply.json(described);
    }
}
