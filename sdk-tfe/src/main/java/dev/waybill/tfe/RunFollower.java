package dev.waybill.tfe;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Durations;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.commit.CommitSearch;
import dev.waybill.tfe.internal.commit.RunHistory;
import dev.waybill.tfe.internal.follow.FollowSettings;
import dev.waybill.tfe.internal.follow.RunPlans;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.internal.transport.Reader;
import dev.waybill.tfe.internal.transport.SharedReads;
import dev.waybill.tfe.webhooks.NotificationPayload;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows runs that exist already, or that a commit is about to start, to their outputs. To start a run, use {@link
 * WorkspaceUnit}.
 *
 * <pre>{@code
 * RunFollower follower = RunFollower.builder(tfe).listener(System.out::println).build();
 * Outputs outputs = follower.follow(workspaceId, DeliveredCommit.of(sha)).outputs();
 * }</pre>
 *
 * <p>Each {@code follow} blocks. Each {@code step} makes a few requests and returns: while its result has a {@link
 * UnitResult#retryAfter()}, call again after that time with the result's checkpoint, from any process. The outputs are
 * those that the run left. A discarded run is {@link UnitStatus#REJECTED}, and every failure is a {@link
 * RunException}. An outage of the server counts as still running, until the deadline.
 *
 * <p>All followers on one client share their requests, and none is given a reply from before its own call.
 *
 * <p>Thread-safe. It does not close its client.
 */
public final class RunFollower {
    private final TfeClient tfe;
    private final FollowSettings settings;
    private final Duration startTimeout;
    private final RunPlans plans;
    private final SharedReads shared;

    private RunFollower(Builder builder) {
        tfe = builder.tfe;
        settings = new FollowSettings(
                builder.approval,
                builder.listener,
                builder.timeout,
                builder.pollInterval,
                builder.cancelOnTimeout,
                builder.streamLogs,
                Masker.NONE);
        startTimeout = builder.startTimeout;
        plans = new RunPlans(tfe);
        shared = tfe.api().sharedReads();
    }

    /** Starts a follower that only watches: by default it confirms and cancels nothing. */
    public static Builder builder(TfeClient tfe) {
        return new Builder(tfe);
    }

    /**
     * Polls a run once, and confirms or discards it if the approval says so.
     *
     * @param run a run's id, or an earlier result's checkpoint, which also keeps the deadline and the confirmation
     */
    public UnitResult step(String run) {
        RunPoller poller = new RunPoller(tfe.readingAs(Reader.forStep(shared)), settings, checkpointOf(run));
        return poller.step(new RunStepper(poller, plans)::advance);
    }

    /** Waits for the end of a run, given as for {@link #step(String)}. It waits for people too, until the deadline. */
    public UnitResult follow(String run) {
        Checkpoint checkpoint = checkpointOf(run);
        try (Reader reader = Reader.forWait(shared, requireNonNull(checkpoint.watch.run), settings.timeout())) {
            RunPoller poller = new RunPoller(tfe.readingAs(reader), settings, checkpoint);
            return poller.await(new RunStepper(poller, plans)::advance, RunPoller::isUnfinished);
        }
    }

    /**
     * Looks once for the workspace's run that includes the commit, and takes a step with it if there is one.
     *
     * @throws RunException with {@link RunException.Reason#NO_RUN} if the workspace will not run the commit
     */
    public UnitResult step(String workspaceId, DeliveredCommit commit) {
        return search(Reader.forStep(shared), workspaceId, commit).step();
    }

    /**
     * Waits for the workspace's run that includes the commit to appear and to end. If that run fails or is discarded
     * and a later one includes the commit, the later one counts.
     *
     * @throws RunException with {@link RunException.Reason#NO_RUN} if the workspace will not run the commit
     */
    public UnitResult follow(String workspaceId, DeliveredCommit commit) {
        try (Reader reader = Reader.forWait(shared, workspaceId, settings.timeout())) {
            return search(reader, workspaceId, commit).await();
        }
    }

    /**
     * Verifies a notification webhook, and has every {@code follow} of its workspace or run on this client poll now. It
     * returns at once. Nothing else in the notification is believed, so a duplicate or a replay only costs a poll. The
     * sleep of an {@linkplain TfeClient.Builder#sleeper injected sleeper} is not cut short.
     *
     * @param body the request's bytes, exactly as they came
     * @param signature the value of {@link NotificationPayload#SIGNATURE_HEADER}, or null if the request has none
     * @param key the notification configuration's token
     * @return the notification, which tells a caller of {@code step} what is worth stepping now
     * @throws dev.waybill.tfe.webhooks.InvalidSignatureException if the signature is missing or wrong; nobody is woken
     * @since 0.2
     */
    public NotificationPayload wake(byte[] body, @Nullable String signature, Secret key) {
        NotificationPayload notification = NotificationPayload.verify(body, signature, key);
        shared.wake(Stream.concat(notification.workspaceId().stream(), notification.runId().stream())
                .toList());
        return notification;
    }

    private CommitSearch search(Reader reader, String workspaceId, DeliveredCommit commit) {
        RunHistory history = new RunHistory(
                tfe.readingAs(reader), witness -> tfe.readingAs(reader.vouchedFor(witness)), workspaceId);
        return new CommitSearch(history, settings, plans, commit.wanted, startTimeout);
    }

    private static Checkpoint checkpointOf(String run) {
        Checkpoint checkpoint = Checkpoint.parse(run);
        if (checkpoint.watch.run == null) {
            throw new InvalidInputException(
                    "The checkpoint names no run yet; give it back to the call that it came from.");
        }
        return checkpoint;
    }

    /** Describes a follower. Not thread-safe. */
    public static final class Builder {
        private final TfeClient tfe;
        private Approval approval = Approval.manual();
        private Consumer<ProgressEvent> listener = event -> {};
        private Duration timeout = FollowSettings.DEFAULT_TIMEOUT;
        private Duration startTimeout = CommitSearch.DEFAULT_START_TIMEOUT;
        private Duration pollInterval = FollowSettings.DEFAULT_POLL_INTERVAL;
        private boolean cancelOnTimeout;
        private boolean streamLogs;

        private Builder(TfeClient tfe) {
            this.tfe = requireNonNull(tfe, "tfe");
        }

        /** Decides about a run that waits for confirmation; by default a person does. It cannot stop an auto-apply. */
        public Builder approval(Approval approval) {
            this.approval = requireNonNull(approval, "approval");
            return this;
        }

        /** Hears, on the calling thread, each change of status and when a person is needed. */
        public Builder listener(Consumer<ProgressEvent> listener) {
            this.listener = requireNonNull(listener, "listener");
            return this;
        }

        /** Bounds one {@code follow}, or a series of steps between waits for a person; one hour by default. */
        public Builder timeout(Duration timeout) {
            this.timeout = Durations.positive("The timeout", timeout);
            return this;
        }

        /** Bounds how long a workspace may stay idle without starting a commit's run; five minutes by default. */
        public Builder startTimeout(Duration startTimeout) {
            this.startTimeout = Durations.positive("The start timeout", startTimeout);
            return this;
        }

        /** Sets the time between polls: two seconds by default, and five times as long while a person is awaited. */
        public Builder pollInterval(Duration pollInterval) {
            this.pollInterval = Durations.positive("The poll interval", pollInterval);
            return this;
        }

        /** Cancels or discards the run when the timeout passes. By default it goes on. */
        public Builder cancelOnTimeout(boolean cancelOnTimeout) {
            this.cancelOnTimeout = cancelOnTimeout;
            return this;
        }

        /** Also sends Terraform's own progress to the listener, which takes further requests in each poll. */
        public Builder streamLogs(boolean streamLogs) {
            this.streamLogs = streamLogs;
            return this;
        }

        /** Makes the follower, without a request. */
        public RunFollower build() {
            return new RunFollower(this);
        }
    }
}
