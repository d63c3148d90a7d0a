package dev.waybill.testkit.internal.tfe.policies;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.FileSet;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.SignedUrls;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Policy sets that are uploaded whole, with a {@code sentinel.hcl} or {@code policies.hcl} that lists the policies. */
public final class PolicySetVersions implements Area {
    private static final String TYPE = "policy-set-versions";
    /** A block reaches to the next one, which spares matching its braces. */
    private static final Pattern BLOCK = Pattern.compile(
            "\\bpolicy\\s+\"([^\"]+)\"\\s*\\{(.*?)(?=\\b\\w+(\\s+\"[^\"\\n]+\")+\\s*\\{|\\z)", Pattern.DOTALL);

    private final World world;
    private final SignedUrls urls;

    public PolicySetVersions(World world, SignedUrls urls) {
        this.world = world;
        this.urls = urls;
    }

    /** A version, with its policies once they have arrived. */
    static final class Version extends Resource {
        List<Policy> policies = List.of();

        Version(String id) {
            super(TYPE, id);
        }
    }

    @Override
    public void addRoutes(Router router) {
        router.on("POST /policy-sets/{}/versions", this::create);
        router.on(
                "GET /policy-sets/{}/versions",
                call -> call.page(TYPE, call.target().newestFirst(TYPE)));
        router.on("GET /policy-set-versions/{}", Call::show);
    }

    private Reply create(Call call) {
        Resource set = call.target();
        if (!set.related(Policies.TYPE).isEmpty()) {
            throw Refusal.unprocessable("A policy set with individually managed policies has no versions");
        }
        Version version = world.add(set, new Version(world.newId("polsetver")));
        String url = urls.sign("PUT", Duration.ofHours(1), upload -> upload(version, upload.request.body()))
                .get();
        set.set("versioned", true).relate("newest-version", version);
        return call.created(version.set("source", "tfe-api")
                .set("status", "pending")
                .set("status-timestamps", Map.of())
                .set("error", null)
                .set("created-at", world.timeline.stamp())
                .set("updated-at", world.timeline.stamp())
                .relate("policy-set", set)
                .computeLink("upload", () -> version.status().equals("pending") ? url : null));
    }

    private Reply upload(Version version, byte[] bytes) {
        if (version.isDeleted() || !version.status().equals("pending")) {
            throw Refusal.notFound();
        }
        try {
            version.policies =
                    read(Archive.read(bytes).files(""), version.owner().text("kind"));
            version.status("ingressing", world.timeline.stamp());
            world.afterStep(
                    () -> version.owner().relate("current-version", version.status("ready", world.timeline.stamp())));
        } catch (IOException e) {
            version.set("error", "unpack_failed")
                    .set("error-message", e.getMessage())
                    .status("errored", world.timeline.stamp());
        }
        return Reply.empty(200);
    }

    private static List<Policy> read(FileSet files, String kind) throws IOException {
        boolean opa = kind.equals("opa");
        Matcher block = BLOCK.matcher(
                Judge.withoutComments(Text.withoutBom(text(files, opa ? "policies.hcl" : "sentinel.hcl"))));
        List<Policy> policies = new ArrayList<>();
        while (block.find()) {
            String name = block.group(1);
            String level = setting(block, "enforcement_level").orElse("advisory");
            if (!Policies.isLevelOf(kind, level)) {
                throw new IOException(
                        "The policy " + Text.quote(name) + " has the unknown enforcement level " + Text.quote(level));
            }
            String query = setting(block, "query").orElse("");
            String code = opa
                    ? regoFor(query, files)
                    : text(files, SlashPaths.clean(setting(block, "source").orElse(name + ".sentinel")));
            policies.add(new Policy(name, setting(block, "description").orElse(""), level, query, code));
        }
        return List.copyOf(policies);
    }

    /** The files of the package that a query such as {@code data.terraform.buckets.deny} reads. */
    private static String regoFor(String query, FileSet files) {
        Pattern declaration =
                Pattern.compile("package\\s+" + Pattern.quote(query.replaceAll("^data\\.|\\.\\w+$", "")) + "\\s");
        return files.paths().stream()
                .filter(path -> path.endsWith(".rego"))
                .map(path -> Text.withoutBom(new String(files.bytes(path), UTF_8)))
                .filter(code -> declaration.matcher(code).find())
                .collect(Collectors.joining("\n"));
    }

    private static Optional<String> setting(Matcher block, String name) {
        return Pattern.compile("\\b" + name + "\\s*=\\s*\"([^\"]*)\"")
                .matcher(block.group(2))
                .results()
                .findFirst()
                .map(found -> found.group(1));
    }

    private static String text(FileSet files, String path) throws IOException {
        if (!files.paths().contains(path)) {
            throw new IOException("The archive has no " + Text.quote(path));
        }
        return new String(files.bytes(path), UTF_8);
    }
}
