package dev.waybill.tfe;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Backoff;
import dev.waybill.core.internal.Durations;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.internal.follow.RunPlans;
import dev.waybill.tfe.internal.follow.StateOutputs;
import dev.waybill.tfe.internal.launch.RunTemplate;
import dev.waybill.tfe.internal.launch.SafeDeletion;
import dev.waybill.tfe.internal.launch.WorkspaceRun;
import dev.waybill.tfe.internal.transport.Reader;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A workspace as a {@link Unit}: each request becomes one run, followed to its outputs.
 *
 * <pre>{@code
 * WorkspaceUnit network = WorkspaceUnit.builder(tfe, workspaceId).source(Source.of(directory)).maxRetries(3).build();
 * Outputs outputs = network.run(UnitRequest.apply(Approval.automatic())).outputs();
 * }</pre>
 *
 * <p>The request's approval decides, whatever the workspace's auto-apply setting. A person may also confirm a held run
 * on its page. Inputs become variables of the run, except sensitive ones, which a run cannot hide: those are stored as
 * sensitive variables of the workspace, and stay there. Callers in any number of processes take
 * turns at that, and each run gets its own request's values. A result has its own run's outputs. A failure is a {@link
 * RunException}.
 *
 * <p>Only a request to destroy destroys anything; dropping this object leaves the workspace as it is. It is immutable,
 * and does not close its client.
 */
public final class WorkspaceUnit implements Unit {
    private final TfeClient tfe;
    private final RunTemplate template;
    private final RunPlans plans;

    private WorkspaceUnit(Builder builder) {
        tfe = builder.tfe;
        template = builder.template.copy();
        plans = new RunPlans(tfe);
    }

    /** Starts a unit that runs the workspace's latest configuration. */
    public static Builder builder(TfeClient tfe, String workspaceId) {
        return new Builder(tfe, workspaceId);
    }

    @Override
    public UnitResult run(UnitRequest request) {
        return new WorkspaceRun(within(request.timeout()), plans, template, request, true).run();
    }

    @Override
    public UnitResult step(UnitRequest request) {
        return new WorkspaceRun(within(null), plans, template, request, true).step();
    }

    /**
     * Returns as soon as the run exists, as {@link UnitStatus#RUNNING} with its {@link UnitResult#runId()}, or as
     * unchanged if there is nothing to destroy. With {@link Approval#automatic()} the server applies the run by itself;
     * with any other it will wait for a person, or for a request that resumes from the result.
     */
    public UnitResult start(UnitRequest request) {
        return new WorkspaceRun(tfe, plans, template, request, false).start();
    }

    @Override
    public Outputs outputs() {
        return StateOutputs.current(within(null), template.workspaceId);
    }

    /** The client, with the outputs of a state shared, and its requests held to the timeout if there is one. */
    private TfeClient within(@Nullable Duration timeout) {
        return tfe.readingAs(Reader.forUnit(tfe.api().sharedReads(), timeout));
    }

    /**
     * Runs a request to destroy and, if it {@linkplain UnitResult#succeeded() succeeded}, deletes the workspace. The
     * deletion is the safe kind, which the server refuses while the workspace manages resources. It waits for a run that is at work.
     *
     * @throws ConflictException if the workspace is locked by or for a person, or manages resources again
     */
    public UnitResult destroyAndDelete(UnitRequest request) {
        if (!request.isDestroy() || request.isPlanOnly()) {
            throw new InvalidInputException(
                    "Deleting a workspace takes UnitRequest.destroy, but the request is to " + request + ".");
        }
        UnitResult result = run(request);
        if (result.succeeded()) {
            SafeDeletion.delete(tfe, template.workspaceId, request.timeout());
        }
        return result;
    }

    @Override
    public String toString() {
        return "workspace " + template.workspaceId;
    }

    /** Describes a unit. Not thread-safe. */
    public static final class Builder {
        private final TfeClient tfe;
        private final RunTemplate template;

        private Builder(TfeClient tfe, String workspaceId) {
            this.tfe = requireNonNull(tfe, "tfe");
            this.template = new RunTemplate(requireNonNull(workspaceId, "workspaceId"));
        }

        /** Uploads this tree for each run. With a working directory set, it is the whole tree above that. */
        public Builder source(Source source) {
            template.source = requireNonNull(source, "source");
            return this;
        }

        /** Sets inputs for every run. A request's own win over them. */
        public Builder inputs(Inputs inputs) {
            template.inputs = requireNonNull(inputs, "inputs");
            return this;
        }

        /** Sets each run's title. A short tag is added to it, by which the run can be found again. */
        public Builder message(String message) {
            template.message = requireNonNull(message, "message");
            return this;
        }

        /**
         * Makes at most one run under this key, retries apart: if one of the workspace's latest 100 runs has it,
         * finished or not, that run is the answer. Save the key first, and no crash or second caller can repeat the run. Planning,
         * applying and destroying each have a run of their own. Using the key again with other inputs or options is a
         * {@link RunException}; a changed source goes unnoticed.
         */
        public Builder idempotencyKey(String key) {
            template.idempotencyKey = requireNonNull(key, "key");
            template.keyIsShared = true;
            return this;
        }

        /** Makes runs that update the state from reality and change nothing else. It does not affect destroying. */
        public Builder refreshOnly(boolean refreshOnly) {
            template.refreshOnly = refreshOnly;
            return this;
        }

        /** Makes saved plans, which do not hold up the workspace's queue while they wait for approval. They never apply by themselves, so {@link WorkspaceUnit#start} makes an ordinary run of one that is to. */
        public Builder savePlan(boolean savePlan) {
            template.savePlan = savePlan;
            return this;
        }

        /** Limits runs to these resource addresses, like {@code -target}. */
        public Builder targets(List<String> addresses) {
            template.targets = List.copyOf(addresses);
            return this;
        }

        /** Tries another version of Terraform. The server allows this for plan-only requests alone. */
        public Builder terraformVersion(String version) {
            template.terraformVersion = requireNonNull(version, "version");
            return this;
        }

        /** Queues up to this many further runs after one that fails; none by default. A cancelled run is not retried. */
        public Builder maxRetries(int retries) {
            if (retries < 0) {
                throw new InvalidInputException("The number of retries must not be negative, but is " + retries + ".");
            }
            template.retries = retries;
            return this;
        }

        /** Sets the wait before the first retry, which doubles up to the longest; 1 and 30 seconds by default. */
        public Builder retryBackoff(Duration first, Duration longest) {
            if (Durations.positive("The first back-off", first)
                            .compareTo(Durations.positive("The longest back-off", longest))
                    > 0) {
                throw new InvalidInputException(
                        "The first back-off, " + first + ", is longer than the longest, " + longest + ".");
            }
            template.backoff = Backoff.doubling(first, longest);
            return this;
        }

        /** Sets the time between polls: two seconds by default, and five times as long while a person is awaited. */
        public Builder pollInterval(Duration pollInterval) {
            template.pollInterval = Durations.positive("The poll interval", pollInterval);
            return this;
        }

        /** Cancels or discards the run when the request's timeout passes. By default it goes on. */
        public Builder cancelOnTimeout(boolean cancelOnTimeout) {
            template.cancelOnTimeout = cancelOnTimeout;
            return this;
        }

        /** Also sends Terraform's own progress to the listener, which takes further requests in each poll. */
        public Builder streamLogs(boolean streamLogs) {
            template.streamLogs = streamLogs;
            return this;
        }

        /** Has {@link WorkspaceUnit#run} wait, within the timeout, for a person to act on the run's page. */
        public Builder waitForPeople(boolean waitForPeople) {
            template.waitForPeople = waitForPeople;
            return this;
        }

        /** Has {@link WorkspaceUnit#start} leave applying to the workspace's auto-apply setting, not to the approval. */
        public Builder inheritAutoApply(boolean inheritAutoApply) {
            template.inheritAutoApply = inheritAutoApply;
            return this;
        }

        /**
         * Lets a plan-only request store a new value of a sensitive input, which every later run of the workspace then
         * gets, a push's included. By default such a request is refused.
         *
         * @since 0.2
         */
        public Builder storeSensitiveInputsForPlans(boolean store) {
            template.storeSensitiveInputsForPlans = store;
            return this;
        }

        /** Makes the unit, without a request. */
        public WorkspaceUnit build() {
            return new WorkspaceUnit(this);
        }
    }
}
