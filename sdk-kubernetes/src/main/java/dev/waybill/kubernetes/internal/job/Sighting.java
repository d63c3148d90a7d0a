package dev.waybill.kubernetes.internal.job;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.pass.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Job and its pods as the API server has them now, and what that means. */
record Sighting(String name, Optional<Value> job, List<Value> pods) {
    private static final Set<String> IMAGE_TROUBLES =
            Set.of("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "ImageInspectError");
    private static final Set<String> ORDINARY_WAITS = Set.of("ContainerCreating", "PodInitializing");

    /** How long after its grace period a kubelet may take to say that a pod has ended. */
    private static final Duration LATE = Duration.ofMinutes(2);

    static boolean isFinished(Value job) {
        return condition(job, "Complete", "True").isPresent()
                || condition(job, "Failed", "True").isPresent();
    }

    /** Whether no pod runs Terraform, and none ever will. A pod that is being deleted may still be saving its state. */
    boolean isOver() {
        return pods.stream().allMatch(Sighting::hasEnded)
                && (!pods.isEmpty() || job.map(Sighting::isFinished).orElse(true));
    }

    /** Whether a kubelet saw Terraform's container end. A pod that merely vanished may live on, on a node cut off. */
    boolean wasSeenToEnd() {
        return !pods.isEmpty()
                && pods.stream()
                        .allMatch(pod -> mainEnding(pod)
                                .filter(ending -> !text(ending, "reason").equals("ContainerStatusUnknown"))
                                .isPresent());
    }

    /**
     * What keeps a pod from starting.
     *
     * @param warnings gives the warning events of a Job or a pod, which alone tell of a refused pod or a missing volume
     */
    Optional<Outcome> obstacle(Function<Value, List<Value>> warnings) {
        if (pods.isEmpty()) {
            return job.flatMap(found -> latest(warnings.apply(found)))
                    .map(message -> Outcome.failed("PodNotCreated", "Job " + name + " has no pod: " + message));
        }
        Value pod = pods.get(0);
        String start = "The pod of Job " + name;
        Optional<Value> unscheduled = condition(pod, "PodScheduled", "False");
        if (unscheduled.isPresent()) {
            return Optional.of(
                    Outcome.failed("PodUnschedulable", start + " has no node: " + text(unscheduled.get(), "message")));
        }
        return statuses(pod)
                .flatMap(status -> status.find("state.waiting").stream())
                .filter(waiting -> !ORDINARY_WAITS.contains(text(waiting, "reason")))
                .findFirst()
                .map(waiting -> IMAGE_TROUBLES.contains(text(waiting, "reason"))
                        ? Outcome.failed("ImagePullFailed", start + " cannot get its image: " + why(waiting))
                        : Outcome.failed("PodNotStarted", start + " cannot start: " + why(waiting)))
                .or(() -> Optional.of(pod)
                        .filter(pending -> text(pending, "status.phase").equals("Pending"))
                        .map(warnings)
                        // These stay after a node was found, such as one that the cluster added for it.
                        .flatMap(events -> latest(events.stream()
                                .filter(event -> !text(event, "reason").equals("FailedScheduling"))
                                .toList()))
                        .map(message -> Outcome.failed("PodNotStarted", start + " cannot start: " + message)));
    }

    boolean isStopping() {
        return pods.stream().anyMatch(pod -> pod.has("metadata.deletionTimestamp"));
    }

    Optional<Instant> created() {
        return job.flatMap(found -> found.find("metadata.creationTimestamp")).map(Value::asInstant);
    }

    /** Tells of a pod that outlasts its deletion, as one on a lost node does for as long as the node is not removed. */
    Optional<Outcome> overdue(Instant now) {
        return pods.stream()
                .filter(pod -> pod.find("metadata.deletionTimestamp")
                        .filter(due -> due.asInstant().plus(LATE).isBefore(now))
                        .isPresent())
                .findFirst()
                .map(pod -> Outcome.failed(
                        "PodUnreachable",
                        ("Pod %s should have ended by %s, but node %s has not said so. Once you know that Terraform"
                                        + " no longer runs there, delete the pod with --force.")
                                .formatted(
                                        text(pod, "metadata.name"),
                                        text(pod, "metadata.deletionTimestamp"),
                                        text(pod, "spec.nodeName"))));
    }

    /** Why it ended before its work was done, followed by {@code more}. */
    JobException failure(String more) {
        return outsideCause(more).orElseGet(() -> exit(more));
    }

    /** The same for a pod that was told to stop, and did so in good order. */
    JobException stopped(String more) {
        return outsideCause(more).orElseGet(() -> failure("PodStopped", "was told to stop.", more));
    }

    private Optional<JobException> outsideCause(String more) {
        return pods.stream()
                .flatMap(pod -> Optional.of(pod)
                        .filter(evicted -> text(evicted, "status.reason").equals("Evicted"))
                        .map(evicted -> evicted.get("status"))
                        .or(() -> condition(pod, "DisruptionTarget", "True"))
                        .stream())
                .findFirst()
                .map(disruption -> failure("PodEvicted", "was evicted (" + why(disruption) + ").", more))
                .or(() -> job.stream()
                        .flatMap(found -> list(found, "status.conditions"))
                        .filter(condition -> text(condition, "reason").equals("DeadlineExceeded"))
                        .findFirst()
                        .map(condition -> failure("JobFailed", "was stopped at the Job's deadline.", more)));
    }

    private JobException exit(String more) {
        // Terraform's container comes first, since a sidecar is stopped by a signal once that has ended.
        Optional<Value> exit = Stream.concat(
                        pods.stream().flatMap(pod -> mainEnding(pod).stream()),
                        pods.stream()
                                .flatMap(Sighting::statuses)
                                .flatMap(status -> status.find("state.terminated").stream()))
                .filter(ending -> ending.get("exitCode").asInt() != 0)
                .findFirst();
        if (exit.isEmpty()) {
            if (pods.isEmpty() || isStopping()) {
                return failure("PodDeleted", "was deleted or evicted.", more);
            }
            // A kubelet that refuses a pod says why here.
            String why = pods.get(0).find("status").map(Sighting::why).orElse("");
            return failure("JobFailed", why.isEmpty() ? "ended early." : "ended early (" + why + ").", more);
        }
        int code = exit.get().get("exitCode").asInt();
        String reason = text(exit.get(), "reason");
        // Above 128 a signal ended it, and its last lines are only Terraform's progress.
        return code > 128
                ? failure("PodKilled", "was killed (" + reason + ", exit code " + code + ").", more)
                : failure(
                        "JobFailed",
                        "failed with exit code " + code + ": "
                                + text(exit.get(), "message").strip(),
                        more);
    }

    private JobException failure(String reason, String what, String more) {
        return new JobException(reason, ("The pod of Job " + name + " " + what + " " + more).strip());
    }

    /** A sidecar may keep the pod running after that. */
    private static boolean hasEnded(Value pod) {
        return Set.of("Succeeded", "Failed").contains(text(pod, "status.phase"))
                || mainEnding(pod).isPresent();
    }

    private static Optional<Value> mainEnding(Value pod) {
        return list(pod, "status.containerStatuses")
                .filter(status -> text(status, "name").equals(JobManifest.CONTAINER))
                .flatMap(status -> status.find("state.terminated").stream())
                .findFirst();
    }

    private static Stream<Value> statuses(Value pod) {
        return Stream.concat(list(pod, "status.initContainerStatuses"), list(pod, "status.containerStatuses"));
    }

    private static Optional<Value> condition(Value object, String type, String status) {
        return list(object, "status.conditions")
                .filter(condition -> text(condition, "type").equals(type)
                        && text(condition, "status").equals(status))
                .findFirst();
    }

    /** Events are listed by name, which ends in their time. */
    private static Optional<String> latest(List<Value> events) {
        return events.stream().reduce((earlier, later) -> later).map(event -> text(event, "message"));
    }

    private static String why(Value state) {
        return Stream.of(text(state, "reason"), text(state, "message"))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(": "));
    }

    private static Stream<Value> list(Value object, String path) {
        return object.find(path).stream().flatMap(list -> list.asList().stream());
    }

    private static String text(Value object, String path) {
        return object.find(path).map(Value::asString).orElse("");
    }
}
