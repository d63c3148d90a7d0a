package dev.waybill.pipeline;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import java.io.PrintStream;
import java.util.Map;
import java.util.TreeMap;

/**
 * A container's {@code main}: runs the pipeline for the workflow that Kratix started. Immutable.
 *
 * <pre>{@code
 * public static void main(String[] args) {
 *     System.exit(Workflows.builder().resourceConfigure(new BucketPipeline()).build().execute());
 * }
 * }</pre>
 */
public final class Workflows implements Pipeline {
    private final Map<String, Pipeline> pipelines;

    private Workflows(Builder builder) {
        pipelines = new TreeMap<>(builder.pipelines);
    }

    /** Starts with no pipeline for any workflow. */
    public static Builder builder() {
        return new Builder();
    }

    /** Like {@link #execute(KratixSdk, PrintStream)}, in a pod: with {@link KratixSdk#create} and standard error. */
    public int execute() {
        return execute(KratixSdk.create(), System.err);
    }

    /**
     * Calls {@link #run}, and reports a failure as one line.
     *
     * @return the process's exit code: 0, or 1 after a failure
     */
    public int execute(KratixSdk sdk, PrintStream errors) {
        try {
            run(sdk);
            return 0;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            errors.println("Error: " + Text.oneLine(describe(e)));
            return 1;
        }
    }

    /**
     * Runs the pipeline for the SDK's workflow type and action.
     *
     * @throws WaybillException if there is none, because a configure pipeline that wrote nothing would have Kratix
     *     remove what it placed before
     */
    @Override
    public void run(KratixSdk sdk) throws Exception {
        Pipeline pipeline = pipelines.get(sdk.workflowType() + " " + sdk.workflowAction());
        if (pipeline == null) {
            throw new WaybillException("No pipeline for KRATIX_WORKFLOW_TYPE " + Text.quote(sdk.workflowType())
                    + " and KRATIX_WORKFLOW_ACTION " + Text.quote(sdk.workflowAction()) + "; this container handles "
                    + pipelines.keySet());
        }
        pipeline.run(sdk);
    }

    /** Waybill's messages stand alone. Any other failure is likely a bug, so it also says what it is and where. */
    private static String describe(Exception failure) {
        if (failure instanceof WaybillException) {
            return String.valueOf(failure.getMessage());
        }
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (!String.valueOf(frame.getModuleName()).startsWith("java.")) {
                return failure + " (at " + frame + ")";
            }
        }
        return failure.toString();
    }

    /** Names a pipeline for each workflow that the container serves. Not thread-safe. */
    public static final class Builder {
        private final Map<String, Pipeline> pipelines = new TreeMap<>();

        private Builder() {}

        /** For a request that was created or changed. */
        public Builder resourceConfigure(Pipeline pipeline) {
            return on("resource configure", pipeline);
        }

        /** For a request that is being deleted. */
        public Builder resourceDelete(Pipeline pipeline) {
            return on("resource delete", pipeline);
        }

        /** For the Promise, when it is installed or changed. */
        public Builder promiseConfigure(Pipeline pipeline) {
            return on("promise configure", pipeline);
        }

        /** For the Promise, when it is being deleted. */
        public Builder promiseDelete(Pipeline pipeline) {
            return on("promise delete", pipeline);
        }

        /** The builder can go on being used. */
        public Workflows build() {
            return new Workflows(this);
        }

        private Builder on(String workflow, Pipeline pipeline) {
            if (pipelines.putIfAbsent(workflow, pipeline) != null) {
                throw new WaybillException("The " + workflow + " workflow has a pipeline already; give it only one");
            }
            return this;
        }
    }
}
