package dev.waybill.testkit.internal.tfe.runs;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import dev.waybill.testkit.internal.tfe.routing.SignedUrls;
import java.io.IOException;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Configuration versions, uploaded or taken from a repository. */
public final class ConfigurationVersions implements Area {
    private static final String TYPE = "configuration-versions";
    private static final String CURRENT = "current-configuration-version";
    private static final Schema SCHEMA =
            new Schema().flags(true, "auto-queue-runs").flags(false, "speculative", "provisional");
    private static final Map<String, Value> NO_RUN = Map.of("auto-queue-runs", Value.of(false));

    private final World world;
    private final SignedUrls urls;
    private final Runs runs;

    public ConfigurationVersions(World world, SignedUrls urls, Runs runs) {
        this.world = world;
        this.urls = urls;
        this.runs = runs;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /workspaces/{}/" + TYPE,
                call -> call.page(TYPE, call.target().newestFirst(TYPE)));
        router.on("POST /workspaces/{}/" + TYPE, this::create);
        router.on("GET /" + TYPE + "/{}", Call::show);
        router.on(
                "GET /" + TYPE + "/{}/ingress-attributes",
                call -> call.ok(call.target().one("ingress-attributes").orElseThrow(Refusal::notFound)));
        router.on("GET /" + TYPE + "/{}/download", call -> download(call.target()));
        router.on("POST /" + TYPE + "/{}/actions/archive", this::archive);
        router.on(
                "GET /runs/{}/configuration-version",
                call -> call.ok(call.target().one("configuration-version").orElseThrow(Refusal::notFound)));
        router.on(
                "GET /runs/{}/configuration-version/download",
                call -> download(call.target().one("configuration-version").orElseThrow(Refusal::notFound)));
    }

    public ConfigurationVersion addUploaded(Resource workspace, Archive archive) {
        ConfigurationVersion version = add(workspace, SCHEMA.merge(null, NO_RUN), "tfe-api");
        accept(version, archive);
        return version;
    }

    public ConfigurationVersion ingress(Resource workspace, Archive archive, Map<String, @Nullable Object> commit) {
        ConfigurationVersion version = add(workspace, SCHEMA.merge(null, Map.of()), "github");
        Resource ingress = world.add(version, "ingress-attributes", "ia");
        commit.forEach(ingress::set);
        version.relate("ingress-attributes", ingress).status("fetching", world.timeline.stamp());
        accept(version, archive);
        return version;
    }

    private Reply create(Call call) {
        Attributes attributes = SCHEMA.merge(null, call.input(TYPE).attributes());
        ConfigurationVersion version = add(call.target(), attributes, Runs.sourceOf(call));
        Supplier<String> url =
                urls.sign("PUT", SignedUrls.LONG, upload -> upload(version, upload.request.body(), call.user));
        try {
            return call.created(version.set("upload-url", url.get()));
        } finally {
            version.values.remove("upload-url");
        }
    }

    private ConfigurationVersion add(Resource workspace, Attributes attributes, String source) {
        ConfigurationVersion version = world.add(workspace, new ConfigurationVersion(world.newId("cv")));
        version.setAll(attributes)
                .set("source", source)
                .set("status", "pending")
                .set("status-timestamps", Map.of())
                .set("error", null)
                .set("error-message", null)
                .relate("ingress-attributes", null)
                .link("download", "/" + TYPE + "/" + version.id() + "/download");
        return version;
    }

    private Reply upload(ConfigurationVersion version, byte[] bytes, Resource user) {
        if (version.isDeleted() || version.archive != null || !version.status().equals("pending")) {
            throw Refusal.notFound();
        }
        try {
            Archive archive = Archive.read(bytes);
            version.archive = archive;
            world.afterStep(() -> {
                accept(version, archive);
                if (version.flag("auto-queue-runs")) {
                    runs.queueUploaded(version, user);
                }
            });
        } catch (IOException e) {
            version.set("error", "unpack_failed")
                    .set("error-message", "The archive cannot be unpacked: " + e.getMessage())
                    .status("errored", world.timeline.stamp());
        }
        return Reply.empty(200);
    }

    private void accept(ConfigurationVersion version, Archive archive) {
        version.archive = archive;
        version.status("uploaded", world.timeline.stamp());
        if (!version.flag("speculative") && !version.flag("provisional")) {
            version.owner().relate(CURRENT, version);
        }
    }

    private Reply download(Resource version) {
        Archive archive = ((ConfigurationVersion) version).archive;
        if (archive == null || !version.status().equals("uploaded")) {
            throw Refusal.notFound();
        }
        return urls.redirect(302, "application/octet-stream", archive.bytes());
    }

    private Reply archive(Call call) {
        ConfigurationVersion version = (ConfigurationVersion) call.target();
        Resource workspace = version.owner();
        boolean inUse = workspace.refersTo(CURRENT, version)
                || workspace.owner().children("workspaces").stream()
                        .flatMap(Run::of)
                        .anyMatch(run -> !run.finished && run.refersTo("configuration-version", version));
        if (inUse
                || !version.status().equals("uploaded")
                || version.one("ingress-attributes").isPresent()) {
            throw Refusal.transition(
                    "Only an uploaded configuration version that is not current, from VCS or used by an active run can be archived");
        }
        version.archive = null;
        version.status("archived", world.timeline.stamp());
        return Reply.empty(202);
    }
}
