package dev.waybill.tfe;

import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ProgressEvent;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * How a run is followed.
 *
 * @param mask removes secrets from the text of a log
 */
record FollowSettings(
        Approval approval,
        Consumer<ProgressEvent> listener,
        Duration timeout,
        Duration pollInterval,
        boolean cancelOnTimeout,
        boolean streamLogs,
        UnaryOperator<String> mask) {

    static final Duration DEFAULT_POLL_INTERVAL = Duration.ofSeconds(2);
}
