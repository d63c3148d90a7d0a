package dev.waybill.examples.founding;

import dev.waybill.core.Sleeper;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.Deadline;
import dev.waybill.flow.Flow;
import dev.waybill.flow.Intent;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import dev.waybill.pipeline.Resource;
import dev.waybill.pipeline.Status;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** A request's whole way: through the pipeline and Git to its team's workspace, and back as a status. */
record Guide(Flow flow, PrintWriter out) {
    /** The builder has the dispatcher and the runner. */
    static Guide of(Flow.Builder flow, Cloud cloud, PrintWriter out) {
        return new Guide(
                flow.pipeline(Bucket.PIPELINE, new BucketPipeline(cloud)).build(), out);
    }

    /** Returns the request's status once its bucket exists. */
    Value request(Resource request) {
        out.println("\n== Previewing " + request);
        RequestStatus preview = finish(Intent.preview(request));
        preview.plan().orElseThrow().changes().forEach(change -> out.println("  " + change));

        out.println("\n== Applying " + request);
        RequestStatus ready = finish(Intent.apply(request));
        out.println(
                ready.commits().isEmpty()
                        ? "Nothing to commit"
                        : "Committed " + ready.commits().get(0));
        ready.placements().forEach(placement -> placement.files().forEach(file -> out.println("  " + file)));

        Value status = Status.empty()
                .set("message", ready.message())
                .set("outputs", Bucket.of(request).ownOutputs(ready.outputs()))
                .get("");
        out.println("\n== Status of " + request);
        out.print(Yaml.standard().write(status));
        out.flush();
        return status;
    }

    /** Returns once the request's bucket is destroyed. */
    void withdraw(Resource request) {
        out.println("\n== Withdrawing " + request);
        finish(Intent.delete(request));
    }

    /** Unlike {@link Flow#apply}, this also waits for a person to confirm the run on its page. */
    private RequestStatus finish(Intent intent) {
        RequestStatus status = flow.run(intent);
        if (status.phase().equals(RequestPhase.AWAITING_APPROVAL)) {
            out.println(status.message());
        }
        Deadline deadline = Deadline.after(Duration.ofHours(1), Clock.systemUTC());
        while (status.phase().equals(RequestPhase.AWAITING_APPROVAL)
                && deadline.pause(
                        Sleeper.system(),
                        status.retryAfter().orElseThrow(),
                        e -> new WaybillException("Interrupted", e))) {
            status = flow.run(intent.resuming(status));
        }
        if (!List.of(RequestPhase.PREVIEWED, RequestPhase.READY, RequestPhase.DELETED)
                .contains(status.phase())) {
            throw new WaybillException(intent.request() + " is " + status);
        }
        out.println(status.message());
        return status;
    }
}
