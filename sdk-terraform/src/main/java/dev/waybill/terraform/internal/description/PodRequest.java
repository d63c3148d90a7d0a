package dev.waybill.terraform.internal.description;

import dev.waybill.core.Value;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What a manifest asks of the pod that runs it. Nothing in it was looked up, so it holds no secret.
 *
 * @param pod fields of a {@code PodSpec}, as Kubernetes spells them
 * @param container fields of the container that runs Terraform. Its {@code env} has only what the kubelet must resolve
 * @param gracePeriod empty unless the manifest departs from its project's default
 */
public record PodRequest(
        Optional<String> serviceAccount,
        Optional<String> image,
        Map<String, String> labels,
        Map<String, String> annotations,
        Value pod,
        Value container,
        Optional<Duration> gracePeriod,
        Keep keep) {

    /** Which finished pods stay for a person to look at. */
    public enum Keep {
        NONE,
        LATEST,
        ALL
    }
}
