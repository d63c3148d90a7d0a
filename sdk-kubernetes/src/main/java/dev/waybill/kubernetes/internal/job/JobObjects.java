package dev.waybill.kubernetes.internal.job;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.parcel.Parcel;
import dev.waybill.kubernetes.internal.pass.Pass;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The Jobs and Secrets of one object's runs. They have a label and no owner, or a deletion in the foreground would stop
 * an apply and take its report.
 */
final class JobObjects {
    private static final ResourceType JOB = new ResourceType("batch/v1", "Job", "jobs");
    private static final ResourceType POD = new ResourceType("v1", "Pod", "pods");
    private static final String LABELS = "labelSelector";

    private final Pass pass;
    private final Cluster cluster;
    private final String uid;
    private final String ours;

    JobObjects(Pass pass) {
        this.pass = pass;
        cluster = pass.cluster();
        uid = pass.object().get("metadata.uid").asString();
        ours = JobName.OBJECT_LABEL + "=" + uid;
    }

    String uid() {
        return uid;
    }

    Sighting look(JobName job) {
        Optional<Value> found = pass.neighbours().find(JOB, job.value());
        return new Sighting(job.value(), found, list(POD, JobName.JOB_LABEL + "=" + job));
    }

    List<Value> warningsOf(Value object) {
        String selector =
                "type=Warning,involvedObject.uid=" + object.get("metadata.uid").asString();
        return cluster.list(ResourceType.EVENT, Optional.of(pass.namespace()), "fieldSelector", selector);
    }

    Optional<JobName> newestJob() {
        return list(JOB, ours).stream()
                .max(Comparator.comparing(
                        job -> job.get("metadata.creationTimestamp").asInstant()))
                .map(job -> new JobName(nameOf(job)));
    }

    /** Those of every object, in all the namespaces that are watched. */
    long countUnfinishedJobs() {
        List<Optional<String>> namespaces = pass.watchedNamespaces().isEmpty()
                ? List.of(Optional.empty())
                : pass.watchedNamespaces().stream().map(Optional::of).toList();
        return namespaces.stream()
                .flatMap(namespace -> cluster.list(JOB, namespace, LABELS, JobName.OBJECT_LABEL).stream())
                .filter(job -> !Sighting.isFinished(job))
                .count();
    }

    /** Does nothing if it exists. */
    void create(Value job) {
        cluster.create(JOB, pass.namespace(), job);
    }

    void delete(Value job) {
        cluster.deleteWithDependents(JOB, job);
    }

    /** False if it existed, or if a quota that was being counted answered with a conflict. */
    boolean write(JobName job, Parcel parcel, byte[] content) {
        return parcel.secrets(content, labels(job)).stream()
                .allMatch(secret -> cluster.create(ResourceType.SECRET, pass.namespace(), secret)
                        .isPresent());
    }

    Map<String, String> labels(JobName job) {
        return job.labels(uid);
    }

    /** Its head is watched, so its coming or going starts a pass. */
    boolean exists(Parcel parcel) {
        return pass.neighbours().find(ResourceType.SECRET, parcel.head()).isPresent();
    }

    /** See {@link Parcel#read}. It is watched too. */
    Optional<byte[]> read(Parcel parcel) {
        return parcel.read(name -> pass.neighbours().find(ResourceType.SECRET, name));
    }

    /**
     * Lists now what the returned action deletes, so that it cannot take anything of a later Job.
     *
     * @param keptPlan the Job whose held plan and report stay
     */
    Runnable leftovers(Optional<JobName> keptPlan, Predicate<String> keepsJob) {
        List<Value> jobs = list(JOB, ours).stream()
                .filter(job -> !keepsJob.test(nameOf(job)))
                .toList();
        List<String> kept = keptPlan.map(
                        job -> List.of(job.heldPlan().name(), job.report().name()))
                .orElse(List.of());
        List<Value> secrets = secrets(ours + "," + JobName.JOB_LABEL).stream()
                .filter(secret -> !kept.contains(nameOf(secret).replaceFirst("-\\d+$", "")))
                .toList();
        return () -> {
            jobs.forEach(this::delete);
            secrets.forEach(secret -> cluster.delete(ResourceType.SECRET, secret));
        };
    }

    /** The ledger too. */
    void deleteAll() {
        list(JOB, ours).forEach(this::delete);
        secrets(ours).forEach(secret -> cluster.delete(ResourceType.SECRET, secret));
    }

    private List<Value> list(ResourceType type, String labelSelector) {
        return cluster.list(type, Optional.of(pass.namespace()), LABELS, labelSelector);
    }

    private List<Value> secrets(String labelSelector) {
        return cluster.listMetadata(ResourceType.SECRET, pass.namespace(), labelSelector);
    }

    private static String nameOf(Value object) {
        return object.get("metadata.name").asString();
    }
}
