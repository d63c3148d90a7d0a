package dev.waybill.testkit.internal.tfe.registry;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.util.Objects.requireNonNull;

import dev.waybill.testkit.internal.tfe.archive.Archive;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import dev.waybill.testkit.internal.tfe.routing.SignedUrls;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Modules whose versions are uploaded, and the protocol by which Terraform finds and downloads them. */
public final class RegistryModules implements Area {
    /** What service discovery names as {@code modules.v1}. */
    public static final String SERVICE = Catalog.PROTOCOL + "/modules/";

    private static final String TYPE = "registry-modules";
    private static final String VERSIONS = "registry-module-versions";
    private static final Schema MODULE = new Schema()
            .text("name", Catalog.NAME)
            .text("namespace", Catalog.NAME)
            .text("provider", "[a-z0-9]{1,64}")
            .choice("registry-name", "private", "public")
            .flags(false, "no-code")
            .required("name", "provider");
    private static final Schema EDIT = new Schema().flags(false, "no-code");
    private static final Schema VERSION =
            new Schema().text("version", Catalog.SEMVER).texts("commit-sha").required("version");

    private final World world;
    private final SignedUrls urls;
    private final Map<Resource, Archive> archives = new HashMap<>();

    public RegistryModules(World world, SignedUrls urls) {
        this.world = world;
        this.urls = urls;
    }

    @Override
    public void addRoutes(Router router) {
        String all = " /organizations/{}/" + TYPE;
        String one = all + "/{text}/{text}/{text}/{text}";
        router.on("GET" + all, call -> Catalog.list(call, TYPE));
        router.on("POST" + all, this::create);
        router.on("GET /registry-modules/{}", Call::show);
        router.on("GET" + one, call -> call.ok(module(call)));
        router.on(
                "PATCH" + one,
                call -> call.ok(module(call)
                        .setAll(EDIT.merge(module(call), call.input(TYPE).attributes()))));
        router.on("POST" + one + "/versions", call -> createVersion(call, module(call)));
        router.on(
                "GET" + one + "/version",
                call -> call.ok(Catalog.version(module(call), VERSIONS, call.query("module_version"))));
        router.on("DELETE" + all + "/{text}/{text}/{text}", call -> delete(call, call.texts));
        router.on("DELETE" + one, call -> delete(call, call.texts));
        router.on("DELETE" + one + "/{text}", call -> delete(call, call.texts));

        // Deprecated, but what go-tfe still sends.
        router.on(
                "POST /registry-modules/{organizations}/{text}/{text}/versions",
                call -> createVersion(call, published(call)));
        for (String address : List.of("/{text}", "/{text}/{text}", "/{text}/{text}/{text}")) {
            router.on(
                    "POST /registry-modules/actions/delete/{organizations}" + address,
                    call -> delete(call, Catalog.privateAddress(call, 5)));
        }

        String protocol = "GET " + SERVICE + "{organizations}/{text}/{text}";
        router.on(protocol + "/versions", this::listVersions);
        router.on(protocol + "/{text}", call -> describe(usable(call)));
        // The URL has no file extension from which Terraform could tell the format.
        router.on(
                protocol + "/{text}/download",
                call -> Reply.empty(204)
                        .header(
                                "X-Terraform-Get",
                                urls.briefly(
                                                "application/gzip",
                                                requireNonNull(archives.get(usable(call)))
                                                        .bytes()) + "?archive=tar.gz"));
    }

    private static Resource module(Call call) {
        return Catalog.get(call.target(), TYPE, Catalog.ADDRESS, call.texts.subList(0, 4));
    }

    private static Resource published(Call call) {
        return Catalog.get(call.target(), TYPE, Catalog.ADDRESS, Catalog.privateAddress(call, 4));
    }

    private static Resource usable(Call call) {
        return Catalog.get(published(call), VERSIONS, List.of("version", "status"), List.of(call.texts.get(2), "ok"));
    }

    private Reply create(Call call) {
        Resource module = Catalog.addEntry(
                world,
                call.target(),
                TYPE,
                "mod",
                MODULE.merge(null, call.input(TYPE).attributes()),
                4);
        return call.created(module.set("status", "pending")
                .set("publishing-mechanism", "non_vcs")
                .set("permissions", Documents.allowing("delete resync retry"))
                .compute(
                        "version-statuses",
                        () -> module.newestFirst(VERSIONS).stream()
                                .map(RegistryModules::statusOf)
                                .toList()));
    }

    private static Object statusOf(Resource version) {
        Map<String, @Nullable Object> status = object("version", version.get("version"), "status", version.status());
        status.compute("error", (name, none) -> version.get(name));
        return status;
    }

    private Reply createVersion(Call call, Resource module) {
        Resource version = Catalog.addVersion(
                world,
                module,
                VERSIONS,
                "modver",
                VERSION.merge(null, call.input(VERSIONS).attributes()));
        Supplier<String> url = urls.sign("PUT", SignedUrls.LONG, upload -> upload(version, upload.request.body()));
        version.onDelete(() -> archives.remove(version));
        return call.created(version.set("source", "tfe-api")
                .set("status", "pending")
                .relate("registry-module", module)
                .computeLink("upload", () -> version.status().equals("pending") ? url.get() : null));
    }

    private Reply upload(Resource version, byte[] bytes) {
        if (version.isDeleted() || !version.status().equals("pending")) {
            throw Refusal.notFound();
        }
        try {
            archives.put(version, Archive.read(bytes));
            version.set("status", "reg_ingressing");
            world.afterStep(() -> version.set("status", "ok").owner().set("status", "setup_complete"));
        } catch (IOException e) {
            version.set("status", "reg_ingress_failed")
                    .set("error", "The archive cannot be unpacked: " + e.getMessage());
        }
        return Reply.empty(200);
    }

    /** The address may stop before the provider, or go on to a version. A module goes with its last version. */
    private Reply delete(Call call, List<String> address) {
        List<Resource> modules = Catalog.matching(
                call.target(), TYPE, Catalog.ADDRESS, address.stream().limit(4).toList());
        if (modules.isEmpty()) {
            throw Refusal.notFound();
        }
        for (Resource module : modules) {
            if (address.size() > 4) {
                world.remove(Catalog.version(module, VERSIONS, address.get(4)));
            }
            if (address.size() <= 4 || module.children(VERSIONS).isEmpty()) {
                world.remove(module);
            }
        }
        return Reply.empty(204);
    }

    private Reply listVersions(Call call) {
        Resource module = published(call);
        List<?> versions = module.children(VERSIONS, version -> version.status().equals("ok")).stream()
                .map(version -> Map.of("version", version.text("version")))
                .toList();
        return Reply.json(Map.of("modules", List.of(object("source", source(module), "versions", versions))));
    }

    private static Reply describe(Resource version) {
        Resource module = version.owner();
        Map<String, @Nullable Object> described =
                object("id", source(module) + "/" + version.text("version"), "version", version.get("version"));
        Catalog.ADDRESS.stream().skip(1).forEach(part -> described.put(part, module.get(part)));
        described.put("published_at", version.get("created-at"));
        return Reply.json(described);
    }

    private static String source(Resource module) {
        return module.text("namespace") + "/" + module.name() + "/" + module.text("provider");
    }
}
