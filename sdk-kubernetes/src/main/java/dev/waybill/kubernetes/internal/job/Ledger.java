package dev.waybill.kubernetes.internal.job;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.KubernetesSecret;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.pass.Neighbours;
import dev.waybill.terraform.internal.description.PodRequest.Keep;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What is remembered of one object's Jobs, in the Secret {@code waybill-jobs-UID}. A Job is entered before it is created,
 * and saving fails if someone else has saved meanwhile, so no two controllers each start one. Not thread-safe.
 */
final class Ledger {
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade this controller.");
    private static final String KEY = "ledger";
    private static final int ENDED_JOBS_KEPT = 20;

    /**
     * The Job that has not been concluded.
     *
     * @param inputs a digest of what it was started for
     * @param manifest the Job, from which any controller can finish creating it
     * @param appliesHeldPlan whether it was started to apply a plan that had been approved
     */
    record Entry(
            JobName job,
            long generation,
            String inputs,
            Value manifest,
            Instant entered,
            boolean appliesHeldPlan,
            Keep keep) {}

    private final Function<Value, Optional<Value>> write;
    private final String name;
    private Value secret;
    private Value content = Value.emptyMap().with("version", FORMAT.newest());

    /** @param write returns the Secret as it was stored, or nothing if someone else has stored it meanwhile */
    Ledger(Value secret, Function<Value, Optional<Value>> write) {
        this.secret = secret;
        this.write = write;
        name = secret.get("metadata.name").asString();
        secret.find("data." + KEY).ifPresent(stored -> {
            content = Json.parse(KubernetesSecret.decode(stored).reveal(), "Secret " + name);
            FORMAT.require("The Secret " + name, content);
        });
    }

    /** An empty one if the object has none yet. */
    static Ledger read(Cluster cluster, String namespace, String objectUid) {
        String name = "waybill-jobs-" + objectUid;
        Value empty = Value.emptyMap()
                .with("metadata", Map.of("name", name, "labels", Map.of(JobName.OBJECT_LABEL, objectUid)));
        return new Ledger(
                cluster.find(ResourceType.SECRET, namespace, name).orElse(empty),
                edited -> edited.has("metadata.uid")
                        ? cluster.replace(ResourceType.SECRET, edited)
                        : cluster.create(ResourceType.SECRET, namespace, edited));
    }

    String name() {
        return name;
    }

    boolean isStored() {
        return secret.has("metadata.uid");
    }

    Optional<Entry> current() {
        return content.find("current")
                .map(entry -> new Entry(
                        new JobName(entry.get("job").asString()),
                        entry.get("generation").asLong(),
                        entry.get("inputs").asString(),
                        entry.get("manifest"),
                        entry.get("entered").asInstant(),
                        entry.get("appliesHeldPlan").asBoolean(),
                        Keep.valueOf(entry.get("keep").asString())));
    }

    void enter(Entry entry) {
        content = content.with(
                "current",
                Map.of(
                        "job", entry.job().value(),
                        "generation", entry.generation(),
                        "inputs", entry.inputs(),
                        "manifest", entry.manifest(),
                        "entered", entry.entered(),
                        "appliesHeldPlan", entry.appliesHeldPlan(),
                        "keep", entry.keep().name()));
    }

    void clearCurrent() {
        content = content.without("current");
    }

    /** The Job whose report describes the held plan. */
    Optional<JobName> heldBy() {
        return job("heldBy");
    }

    void heldBy(Optional<JobName> job) {
        content = content.with("heldBy", job.map(JobName::value).orElse(null));
    }

    /** Whether applying a held plan has failed since the last success. */
    boolean heldPlanHasFailed() {
        return content.has("heldPlanHasFailed");
    }

    void noteFailureOfHeldPlan() {
        content = content.with("heldPlanHasFailed", true);
    }

    Optional<Value> stateLocation() {
        return content.find("stateLocation");
    }

    void stateLocation(Value location) {
        content = content.with("stateLocation", location);
    }

    /** The last Job that left a state which it could not write. */
    Optional<JobName> unsavedBy() {
        return job("unsavedBy");
    }

    void unsavedBy(JobName job) {
        content = content.with("unsavedBy", job.value());
    }

    /** A Job whose Terraform died while it applied, if no run has succeeded since. */
    Optional<JobName> lostWhileApplying() {
        return job("lostWhileApplying");
    }

    void lostWhileApplying(JobName job) {
        content = content.with("lostWhileApplying", job.value());
    }

    /** The Jobs that have failed since the last success, and whose Terraform is known to have ended. */
    List<String> endedJobs() {
        return content.find("endedJobs").map(Value::asStringList).orElse(List.of());
    }

    void addEndedJob(JobName job) {
        List<String> all = new ArrayList<>(endedJobs());
        all.add(job.value());
        content = content.with("endedJobs", all.subList(Math.max(0, all.size() - ENDED_JOBS_KEPT), all.size()));
    }

    void noteSuccess() {
        content = content.without("lostWhileApplying")
                .without("endedJobs")
                .without("unsavedBy")
                .without("heldPlanHasFailed");
    }

    void save() {
        // The API server ignores a write that changes nothing, which would then keep nobody else from writing.
        content = content.with("saves", content.find("saves").map(Value::asLong).orElse(0L) + 1);
        Value edited = secret.with("data", Map.of(KEY, Neighbours.encode(Secret.of(content.toJson()))));
        secret = write.apply(edited)
                .orElseThrow(() ->
                        new WaybillException("Secret " + name + " changed during a pass; run one controller for it"));
    }

    private Optional<JobName> job(String field) {
        return content.find(field).map(name -> new JobName(name.asString()));
    }
}
