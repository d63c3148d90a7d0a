package dev.waybill.flow;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.Source;
import dev.waybill.flow.internal.runners.CliRunner;
import dev.waybill.flow.internal.runners.NoRunner;
import dev.waybill.flow.internal.runners.OwnWorkspaceRunner;
import dev.waybill.flow.internal.runners.WatchingRunner;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.CliUnit;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.DeliveredCommit;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * Runs Terraform for a {@link Flow}. Take one of the four here, or write your own around any {@link Unit}:
 *
 * <pre>{@code
 * Runner runner = job -> unitFor(job.directory(), job.source()).step(job.request());
 * }</pre>
 *
 * <p>The flow decides what is planned and when, and shares each plan and run among the requests of a root. An
 * implementation must be thread-safe, and each call safe to repeat.
 *
 * @since 0.2
 */
@FunctionalInterface
public interface Runner {
    /**
     * Advances the job's {@linkplain Job#request() request}, as {@link Unit#step} does. The outputs are the whole root's.
     *
     * <p>Report that Terraform failed by a result that is {@link UnitStatus#FAILED}, or a {@link UnitException} with an
     * error among its diagnostics; their files and addresses tell the flow whose fault it is. While requests wait for a
     * failed root, the flow calls again with the failure's checkpoint, and a failure with that same checkpoint means
     * that nothing has changed. Any other exception fails the job's requests.
     */
    UnitResult step(Job job);

    /**
     * Whether each request has a root of its own, in a destination of mode {@code nestedByMetadata}. Such a root is
     * destroyed before its files are removed. By default requests share the directory of a destination of mode {@code
     * none}, and one is destroyed by applying the root without its files.
     */
    default boolean hasRootPerRequest() {
        return false;
    }

    /** Whether a commit is applied without the approval of the job's request being asked. By default it is not. */
    default boolean appliesByItself(Job job) {
        return false;
    }

    /**
     * Called for a request that has secrets or a root of its own, once its change is accepted and before the commit. Store
     * its secrets here.
     */
    default void prepare(Job job) {}

    /**
     * Called for a request that has or had secrets or a root of its own, once its change has been applied or given up.
     * Remove its {@linkplain Job#isObsolete obsolete} secrets here. If it has {@linkplain Job#hasLeft() left}, also remove
     * whatever was made for it.
     */
    default void release(Job job) {}

    /** Follows the workspace that is named after each destination, and watches that destination's directory in Git. */
    static Runner workspaces(TfeClient tfe, String organization) {
        return workspaces(tfe, organization, destination -> destination);
    }

    /** Like {@link #workspaces(TfeClient, String)}, with a function from a destination's name to its workspace's. */
    static Runner workspaces(TfeClient tfe, String organization, UnaryOperator<String> workspaceName) {
        return new WatchingRunner(
                requireNonNull(tfe, "tfe"),
                requireNonNull(organization, "organization"),
                requireNonNull(workspaceName, "workspaceName"));
    }

    /**
     * Makes a workspace for each request, uploads the store to it, and deletes it safely once the request is destroyed.
     * This alone keeps a request's secrets and state from its neighbours' modules.
     */
    static Runner workspacePerRequest(TfeClient tfe, String organization) {
        return workspacePerRequest(tfe, organization, WorkspaceOptions.builder().build());
    }

    /**
     * Like {@link #workspacePerRequest(TfeClient, String)}, with settings for each new workspace, such as its project. The
     * flow sets its name, description and directory.
     */
    static Runner workspacePerRequest(TfeClient tfe, String organization, WorkspaceOptions settings) {
        return new OwnWorkspaceRunner(
                requireNonNull(tfe, "tfe"),
                requireNonNull(organization, "organization"),
                requireNonNull(settings, "settings"));
    }

    /** Runs each destination's directory on this machine, with the backend that its files declare. Several processes need a backend that locks. */
    static Runner cli(CliEngine engine) {
        return cli(engine, (destination, unit) -> {});
    }

    /** Like {@link #cli(CliEngine)}. The settings get each destination's name and its unit, to set a backend, for example. */
    static Runner cli(CliEngine engine, BiConsumer<String, CliUnit.Builder> settings) {
        return new CliRunner(requireNonNull(engine, "engine"), requireNonNull(settings, "settings"));
    }

    /** Runs nothing, for files that a GitOps agent applies. A request is ready once it is committed, and has no outputs. */
    static Runner none() {
        return NoRunner.INSTANCE;
    }

    /** What a runner is asked to do with one root. Only Waybill implements this. */
    interface Job {
        /** The destination's name. */
        String destination();

        /** The root's directory within the {@link #source()}, which is {@code .} for its top. */
        String directory();

        /** The one request that the job is for, as {@code promise/namespace/name}; empty if the root's requests share it. */
        Optional<String> owner();

        /** Whether to plan, apply or destroy, with the approval, the timeout and the last step's checkpoint. */
        UnitRequest request();

        /** The whole store: at its tip or, for a plan, as the changes under check would leave it. */
        Source source();

        /** The commit that a run must include; empty before there is one, and for a bucket. */
        Optional<DeliveredCommit> commit();

        /** Whether a new run is needed though the commit has had one, because a secret or the real resources changed. */
        boolean isRerun();

        /**
         * The secret variables of the changes in hand. Those of a plan have names that nothing else uses, and must not
         * outlast it.
         */
        Inputs secrets();

        /** The secret variables of every request in the root, for a runner that stores none. It reads the source. */
        Inputs rootSecrets();

        /** Whether a variable of this name was the owner's secret, and is no longer needed. */
        boolean isObsolete(String variable);

        /** Whether the owner has nothing in this root any more. */
        boolean hasLeft();

        /** The flow's time between looks at a run. */
        Duration pollInterval();

        /** For work that would block a step. Each task gets a thread, and stays in the step's trace. */
        Executor executor();
    }
}
