package dev.waybill.kubernetes.internal.job;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * What all of an embedder's Jobs share.
 *
 * @param template a {@code PodTemplateSpec} that lies under each object's own
 * @param poll how often to look at pods, which are not watched, and to ask for a turn
 */
public record JobSettings(String image, Value template, JobSlots slots, Duration poll) {
    /** After this a Job that has not begun gives up its turn. It is enough for a cluster to add a node. */
    static final Duration START_TIMEOUT = Duration.ofMinutes(15);

    private static final Duration SLOWEST_POLL = Duration.ofSeconds(5);

    public static JobSettings of(String image, Value template, int maxJobs, Duration pollSources) {
        Duration poll = pollSources.compareTo(SLOWEST_POLL) < 0 ? pollSources : SLOWEST_POLL;
        return new JobSettings(image, template, new JobSlots(maxJobs), poll);
    }

    /** Refuses what is no pod template, such as a whole Job or a bare spec. The API server judges the rest. */
    public static void checkTemplate(Value template) {
        for (String field : template.asMap().keySet()) {
            if (!Set.of("metadata", "spec").contains(field)) {
                throw new InvalidInputException(
                        "The Jobs' template has the field " + Text.quote(field) + "; give only metadata and spec");
            }
        }
        for (Value container :
                template.find("spec.containers").map(Value::asList).orElse(List.of())) {
            if (!container.get("name").asString().equals(JobManifest.CONTAINER)) {
                throw container.invalid("must be named " + JobManifest.CONTAINER
                        + ", since another would keep the Job from ending; make a sidecar an init container");
            }
        }
    }
}
