package dev.waybill.flow.internal.progress;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.flow.RequestPlacement;
import dev.waybill.terraform.Plan;
import java.net.URI;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Everything that one step must tell the next, which may be in another process. Stored as versioned JSON with no secrets. */
public final class Progress {
    private static final String WHERE = "The flow's checkpoint";
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade Waybill, or start without the checkpoint.");

    /** As {@code promise/namespace/name}. */
    public final String owner;

    /** A digest of what was asked for. */
    public final String intent;

    /** Names this attempt among those that share a plan or a run. */
    public String ticket = UUID.randomUUID().toString();

    public Stage stage = Stage.PIPELINES;

    /** When the current wait began; null while someone else is awaited, as that time does not count. */
    public @Nullable Instant since;

    /** The headers that join a step to the first one's trace. */
    public final Map<String, String> trace = new TreeMap<>();

    /** The pipelines that may have delivered for the request, in this call or an earlier one. */
    public final Set<String> pipelines = new LinkedHashSet<>();

    /** By pipeline. */
    public final Map<String, Rendered> rendered = new LinkedHashMap<>();

    /** Stands for the files that the pipelines wrote. */
    public String filesDigest = "";

    /** Whether the commit changes any file. */
    public boolean changesStore;

    /** What the stores held at the check, by pipeline. */
    public final Map<String, String> bases = new TreeMap<>();

    public List<RootProgress> roots = List.of();
    public List<RequestPlacement> placements = List.of();
    public List<String> commits = List.of();
    public @Nullable URI url;

    /** The request as it was last committed, if the flow has a schema whose immutable fields it must keep. */
    public @Nullable Value committed;

    /** The plan that waits for approval. */
    public @Nullable Plan held;

    /** The request's part of the check's plan, as a pull request shows it. Empty if there is none to show. */
    public String planText = "";

    /** The pull request that this attempt waits for. */
    public @Nullable URI pullRequest;

    /** Whether this or an earlier attempt has left a pull request open, which may be merged at any time. */
    public boolean proposed;

    /** Digests of the changes that a run may apply. */
    public final Set<String> approved = new TreeSet<>();

    /** Whether the approval covers only the files, because a root applies them by itself. */
    public boolean filesOnly;

    public Progress(String owner, String intent) {
        this.owner = owner;
        this.intent = intent;
    }

    /** The start of another call, which inherits what this one may have left unfinished. */
    public Progress followedBy(String nextIntent) {
        Progress next = new Progress(owner, nextIntent);
        next.roots = roots;
        next.pipelines.addAll(pipelines);
        next.committed = committed;
        next.proposed = proposed;
        next.approved.addAll(approved);
        return next;
    }

    /** Goes back to the check, and will not be given an earlier one's verdict. */
    public void checkAgain() {
        stage = Stage.CHECK;
        ticket = UUID.randomUUID().toString();
        held = null;
        bases.clear();
        pullRequest = null;
    }

    /** Notes that the pipelines have written all that they will. */
    public void seal() {
        stage = Stage.CHECK;
        filesDigest = Digests.sha256Hex(owner + Value.of(renderedValues()).toJson());
    }

    /** The checkpoint as if its call had ended, so that the next step starts afresh even for the same request. */
    public static String ended(String checkpoint) {
        Progress progress = parse(checkpoint);
        progress.stage = Stage.ENDED;
        return progress.toText();
    }

    public static Progress parse(String text) {
        Value json = Json.parse(text, WHERE);
        FORMAT.require(WHERE, json);
        Progress read =
                new Progress(json.get("owner").asString(), json.get("intent").asString());
        read.ticket = json.get("ticket").asString();
        read.since = json.find("since").map(Value::asInstant).orElse(null);
        read.trace.putAll(json.get("trace").asStringMap());
        json.find("pipelines").map(Value::asStringList).ifPresent(read.pipelines::addAll);
        read.filesDigest = json.get("filesDigest").asString();
        read.changesStore = json.get("changesStore").asBoolean();
        read.bases.putAll(json.get("bases").asStringMap());
        read.roots = json.get("roots").asList().stream().map(RootProgress::read).toList();
        read.placements = StatusFormat.readPlacements(json.get("placements"));
        read.commits = json.get("commits").asStringList();
        read.held = json.find("held").map(StatusFormat::readPlan).orElse(null);
        read.approved.addAll(json.get("approved").asStringList());
        read.committed = json.find("committed").orElse(null);
        read.planText = json.find("planText").map(Value::asString).orElse("");
        read.pullRequest = json.find("pullRequest").map(StatusFormat::readUrl).orElse(null);
        read.proposed = json.find("proposed").map(Value::asBoolean).orElse(false);
        read.filesOnly = json.get("filesOnly").asBoolean();
        read.url = json.find("url").map(StatusFormat::readUrl).orElse(null);
        try {
            read.stage = Stage.valueOf(json.get("stage").asString());
            json.get("rendered")
                    .asMap()
                    .forEach((pipeline, output) -> read.rendered.put(pipeline, Rendered.read(output)));
        } catch (IllegalArgumentException damaged) {
            throw new InvalidInputException(WHERE + " is damaged. Start without it.", damaged);
        }
        return read;
    }

    public String toText() {
        return Value.emptyMap()
                .with("version", FORMAT.newest())
                .with("owner", owner)
                .with("intent", intent)
                .with("ticket", ticket)
                .with("stage", stage.name())
                .with("since", since)
                .with("trace", trace)
                .with("pipelines", pipelines)
                .with("rendered", renderedValues())
                .with("filesDigest", filesDigest)
                .with("changesStore", changesStore)
                .with("bases", bases)
                .with("roots", roots.stream().map(RootProgress::toValue).toList())
                .with("placements", StatusFormat.write(placements))
                .with("commits", commits)
                .with("url", url == null ? null : url.toString())
                .with("held", held == null ? null : StatusFormat.write(held))
                .with("approved", approved)
                .with("filesOnly", filesOnly)
                .with("planText", planText)
                .with("pullRequest", pullRequest == null ? null : pullRequest.toString())
                .with("proposed", proposed)
                .with("committed", committed)
                .toJson();
    }

    private Map<String, Value> renderedValues() {
        Map<String, Value> values = new LinkedHashMap<>();
        rendered.forEach((pipeline, output) -> values.put(pipeline, output.toValue()));
        return values;
    }
}
