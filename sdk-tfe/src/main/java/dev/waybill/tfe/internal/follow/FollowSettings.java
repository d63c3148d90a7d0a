package dev.waybill.tfe.internal.follow;

import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ProgressEvent;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * How a run is followed.
 *
 * @param masker removes secrets from logs and plans
 */
public record FollowSettings(
        Approval approval,
        Consumer<ProgressEvent> listener,
        Duration timeout,
        Duration pollInterval,
        boolean cancelOnTimeout,
        boolean streamLogs,
        Masker masker) {

    public static final Duration DEFAULT_POLL_INTERVAL = Duration.ofSeconds(2);
    public static final Duration DEFAULT_TIMEOUT = Duration.ofHours(1);

    /** Settings under which nothing is confirmed, cancelled or reported. */
    public static FollowSettings observing(Duration pollInterval) {
        return new FollowSettings(
                Approval.manual(), event -> {}, DEFAULT_TIMEOUT, pollInterval, false, false, Masker.NONE);
    }
}
