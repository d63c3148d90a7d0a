package dev.waybill.testkit.internal.tfe.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.testkit.internal.tfe.execution.StateFile;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.lifecycle.RunSteps;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Input;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import dev.waybill.testkit.internal.tfe.routing.SignedUrls;
import dev.waybill.testkit.internal.tfe.workspaces.StateVersion;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** State versions and their outputs. */
public final class StateVersions implements Area {
    public static final String DOWNLOADS = "/api/state-versions/";

    private static final String TYPE = StateVersion.TYPE;
    private static final String OUTPUTS = StateVersion.OUTPUTS;
    private static final Schema SCHEMA = new Schema()
            .numbers("serial")
            .texts("md5", "lineage", "state", "json-state")
            .flags(false, "force")
            .required("serial", "md5");

    private final World world;
    private final SignedUrls urls;
    private final RunSteps steps;

    public StateVersions(World world, SignedUrls urls, RunSteps steps) {
        this.world = world;
        this.urls = urls;
        this.steps = steps;
    }

    @Override
    public void addRoutes(Router router) {
        router.on("GET /state-versions", this::list);
        router.on("GET /state-versions/{}", Call::show);
        router.on(
                "GET /state-versions/{}/outputs",
                call -> call.page(OUTPUTS, ((StateVersion) call.target()).maskedOutputs()));
        router.on("GET /state-version-outputs/{}", Call::show);
        router.on("GET " + DOWNLOADS + "{}/hosted_state", call -> download(((StateVersion) call.target()).content));
        router.on("GET " + DOWNLOADS + "{}/hosted_json_state", call -> download(((StateVersion) call.target()).json));
        router.on(
                "GET /workspaces/{}/current-state-version",
                call -> call.ok(StateVersion.current(call.target()).orElseThrow(Refusal::notFound)));
        router.on("GET /workspaces/{}/current-state-version-outputs", StateVersions::currentOutputs);
        router.on(
                "GET /workspaces/{}/resources",
                call -> call.page(
                        "resources",
                        StateVersion.current(call.target())
                                .map(version -> version.resources)
                                .orElse(List.of())));
        router.on("POST /workspaces/{}/state-versions", this::create);
        router.on("PATCH /workspaces/{}/state-versions", this::rollBack);
    }

    /** Keeps the state that an apply left, unless it is the one already there. */
    public void recordApply(Run run, byte[] content) {
        byte[] current = StateVersion.current(run.workspace())
                .map(version -> version.content)
                .orElse(new byte[0]);
        if (content.length > 0 && !Arrays.equals(content, current)) {
            StateVersion version = add(run.workspace(), run.one("created-by").orElse(null));
            version.relate("run", run);
            run.one("configuration-version")
                    .flatMap(configuration -> configuration.one("ingress-attributes"))
                    .ifPresent(commit -> version.set("vcs-commit-sha", commit.get("commit-sha"))
                            .set("vcs-commit-url", commit.get("commit-url")));
            run.apply.relateAll(TYPE, List.of(version));
            complete(version, content);
        }
    }

    private Reply list(Call call) {
        Resource workspace = world.get("organizations", call.query("filter[organization][name]"))
                .child("workspaces", call.query("filter[workspace][name]"))
                .orElseThrow(Refusal::notFound);
        return call.page(
                TYPE,
                call.permitted(workspace).newestFirst(TYPE).stream()
                        .filter(version -> call.allows("filter[status]", version.status()))
                        .toList());
    }

    private Reply download(byte[] content) {
        if (content.length == 0) {
            throw Refusal.notFound();
        }
        return urls.redirect(302, "application/json", content);
    }

    private static Reply currentOutputs(Call call) {
        StateVersion version = StateVersion.current(call.target()).orElseThrow(Refusal::notFound);
        if (!version.isProcessed()) {
            throw Refusal.of(
                    503,
                    "service unavailable",
                    "State version outputs are being processed and are not ready. Retry the request.");
        }
        return call.all(OUTPUTS, version.maskedOutputs());
    }

    private Reply create(Call call) {
        Resource workspace = lockedByCaller(call);
        Input input = call.input(TYPE);
        Attributes claimed = SCHEMA.merge(null, input.attributes());
        Optional<Resource> run = input.one("run", "runs");
        byte[] content = decode(claimed, "state");
        byte[] json = decode(claimed, "json-state");
        if (!claimed.flag("force")) {
            checkSuccession(workspace, claimed);
        }
        if (content.length > 0) {
            checkContent(claimed, content);
        }

        StateVersion version = add(workspace, call.user);
        version.set("serial", claimed.get("serial")).relate("run", run.orElse(null));
        version.json = json;
        if (content.length > 0) {
            complete(version, content);
        } else {
            offerUploads(version, claimed);
        }
        return call.created(version);
    }

    private void offerUploads(StateVersion version, Attributes claimed) {
        Supplier<String> stateUrl = urls.sign("PUT", SignedUrls.LONG, upload -> {
            if (version.isDeleted() || !version.status().equals("pending")) {
                throw Refusal.notFound();
            }
            checkContent(claimed, upload.request.body());
            complete(version, upload.request.body());
            return Reply.empty(200);
        });
        Supplier<String> jsonUrl = urls.sign("PUT", SignedUrls.LONG, upload -> {
            if (version.json.length > 0) {
                throw Refusal.notFound();
            }
            version.json = upload.request.body();
            return Reply.empty(200);
        });
        version.compute("hosted-state-upload-url", () -> version.status().equals("pending") ? stateUrl.get() : null)
                .compute("hosted-json-state-upload-url", () -> version.json.length == 0 ? jsonUrl.get() : null);
    }

    private Reply rollBack(Call call) {
        Resource workspace = lockedByCaller(call);
        StateVersion earlier = (StateVersion) call.input(TYPE).required("rollback-state-version", TYPE);
        if (!earlier.owner().is(workspace) || earlier.content.length == 0) {
            throw Refusal.notFound();
        }
        long serial = serialOf(StateVersion.current(workspace).orElseThrow()) + 1;
        StateVersion version = add(workspace, call.user);
        version.relate("rollback-state-version", earlier);
        complete(
                version,
                Json.writePretty(StateFile.parse(earlier.content).with("serial", serial))
                        .getBytes(UTF_8));
        return call.created(version);
    }

    private static Resource lockedByCaller(Call call) {

        if (!call.target().refersTo("locked-by", WorkspaceLocks.holderFor(call))) {
            throw Refusal.conflict("The workspace must be locked by the user creating a state version");
        }
        return call.target();
    }

    private static void checkSuccession(Resource workspace, Attributes claimed) {
        StateVersion.current(workspace).ifPresent(current -> {
            String lineage = Documents.text(StateFile.parse(current.content), "lineage");
            if (!claimed.text("lineage").isEmpty()
                    && !lineage.isEmpty()
                    && !claimed.text("lineage").equals(lineage)) {
                throw Refusal.conflict("The lineage provided in the state file does not match the current state's");
            }
            long ahead = serialOf(claimed) - serialOf(current);
            if (ahead < 0 || (ahead == 0 && !claimed.text("md5").equals(Digests.md5Hex(current.content)))) {
                throw Refusal.conflict(
                        "The serial provided in the state file is not greater than the serial currently known");
            }
        });
    }

    private static void checkContent(Attributes claimed, byte[] content) {
        if (!claimed.text("md5").equalsIgnoreCase(Digests.md5Hex(content))) {
            throw Refusal.invalid("md5", "does not match the state");
        }
        Value state = StateFile.parse(content);
        if (state.get("serial").asLong() != serialOf(claimed)) {
            throw Refusal.invalid("serial", "does not match the serial in the state");
        }
        // Reading the rest now turns a malformed file into a 422, not a failure while it is processed.
        StateFile.managedInstances(state);
        if (!StateFile.outputs(state).values().stream().allMatch(Value::isMap)) {
            throw Refusal.invalid("state", "has a malformed output");
        }
    }

    private static long serialOf(Attributes version) {
        return Value.of(version.get("serial")).asLong();
    }

    private static byte[] decode(Attributes claimed, String name) {
        try {
            return Base64.getDecoder().decode(claimed.text(name).replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(name, "is not base64");
        }
    }

    private StateVersion add(Resource workspace, @Nullable Resource creator) {
        StateVersion.pending(workspace).forEach(superseded -> superseded.set("status", "discarded"));
        StateVersion version = world.add(workspace, new StateVersion(world.newId("sv")));
        String downloads = world.address + DOWNLOADS + version.id();
        version.set("created-at", world.timeline.stamp())
                .set("status", "pending")
                .set("resources-processed", false)
                .set("intermediate", false)
                .set("vcs-commit-sha", null)
                .set("vcs-commit-url", null)
                .compute(
                        "hosted-state-download-url",
                        () -> version.content.length == 0 ? null : downloads + "/hosted_state")
                .compute(
                        "hosted-json-state-download-url",
                        () -> version.json.length == 0 ? null : downloads + "/hosted_json_state")
                .relate("workspace", workspace)
                .relate("created-by", creator)
                .relate("run", null)
                .computeMany("outputs", version::maskedOutputs);
        return version;
    }

    private void complete(StateVersion version, byte[] content) {
        Value state = StateFile.parse(content);
        version.content = content;
        version.set("status", "finalized").set("size", content.length).set("serial", state.get("serial"));
        version.owner().relate("current-state-version", version).set("latest-change-at", world.timeline.stamp());
        steps.discardStalePlans(version.owner());
        world.timeline.after(world.settings.stateProcessingTime(), () -> {
            if (!version.isDeleted()) {
                process(version, state);
            }
        });
    }

    private void process(StateVersion version, Value state) {
        StateFile.outputs(state).forEach((name, output) -> {
            Value value = output.find("value").orElse(Value.NULL);
            String kind = value.isList()
                    ? "array"
                    : value.isMap() ? "object" : value.isBoolean() ? "boolean" : value.isNumber() ? "number" : "string";
            world.add(version, OUTPUTS, "wsout")
                    .set("name", name)
                    .set("sensitive", output.find("sensitive").equals(Optional.of(Value.of(true))))
                    .set("type", kind)
                    .set("value", value)
                    .set(
                            "detailed-type",
                            output.find("type")
                                    .filter(type -> !state.has("modules"))
                                    .orElseGet(() -> Value.of(StateFile.typeOf(value))));
        });
        version.resources = StateFile.managedInstances(state).stream()
                .map(address -> new Resource("resources", world.newId("wsr"))
                        .set("address", address.toString())
                        .set("name", address.name())
                        .set("module", address.module().isEmpty() ? "root" : address.module())
                        .set("provider-type", address.type())
                        .set("modified-by-state-version-id", version.id())
                        .set(
                                "name-index",
                                address.key().isNull()
                                        ? null
                                        : String.valueOf(address.key().toJava())))
                .toList();
        version.set("resources-processed", true)
                .set("state-version", state.find("version").orElse(Value.NULL))
                .set("terraform-version", state.find("terraform_version").orElse(Value.NULL));
    }
}
