package dev.waybill.examples.founding;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.MisplacedPolicy;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.pipeline.Condition;
import dev.waybill.pipeline.Resource;
import dev.waybill.pipeline.Status;
import java.io.IOException;
import java.io.PrintWriter;

/** A request's whole way: through the pipeline and Git to its team's workspace, and back as a status. */
record Guide(Router router, TeamWorkspaces workspaces, PrintWriter out) {
    /** Returns the request's status once its bucket exists. */
    Value request(Resource request) throws IOException {
        out.println("\n== Routing " + request);
        StoredPlacement placement =
                router.deliver(request, MisplacedPolicy.REFUSE).placements().get(0);

        out.println("\n== Following the run of workspace " + placement.destination());
        Value status = Status.empty()
                .set("message", "The bucket is ready")
                .set("outputs", Bucket.of(request).ownOutputs(workspaces.follow(placement)))
                .setCondition(Condition.of("Ready", true).withReason("Applied"))
                .get("");

        out.println("\n== Status of " + request);
        out.print(Yaml.standard().write(status));
        out.flush();
        return status;
    }

    /** Returns once the request's bucket is destroyed. */
    void withdraw(Resource request) {
        out.println("\n== Withdrawing " + request);
        router.withdraw(request).removed().forEach(workspaces::follow);
    }
}
