package dev.waybill.examples.founding;

import dev.waybill.cli.internal.route.StoreOptions;
import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.FileChange;
import dev.waybill.gitstate.StateStore;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;

/** Does for a request what Kratix would: runs the pipeline, schedules its output and commits it. */
final class Router {
    private final Cloud cloud;
    private final Dispatcher dispatcher;
    private final PrintWriter out;

    Router(List<Destination> destinations, StateStore store, Cloud cloud, PrintWriter out) {
        this.cloud = cloud;
        this.out = out;
        this.dispatcher = dispatcher(destinations, store, cloud);
    }

    static Dispatcher dispatcher(List<Destination> destinations, StateStore store, Cloud cloud) {
        return Dispatcher.builder()
                .scheduler(Scheduler.of(destinations))
                .store(store)
                .placeholder(destination ->
                        destination.filepathMode().equals(FilepathMode.NONE) ? cloud.placeholder() : FileSet.empty())
                .build();
    }

    Delivery deliver(Resource request, DeliveryOptions options) throws IOException {
        Work work = runPipeline(request);
        try {
            Delivery delivery = dispatcher.deliver(work, options);
            delivery.schedule()
                    .ifPresent(schedule -> out.println(schedule.explain().stripTrailing()));
            return report(delivery);
        } catch (DeliveryRefusedException e) {
            Value team = request.getValue("spec.team");
            if (e.reason().equals(DeliveryRefusedException.Reason.UNSCHEDULED)) {
                throw team.invalid("is " + team + ", which no destination takes. " + e.getMessage());
            }
            if (e.reason().equals(DeliveryRefusedException.Reason.MISPLACED)) {
                throw team.invalid("is " + team + ", but the request is placed elsewhere. Moving it, with --move,"
                        + " destroys the bucket there. " + e.getMessage());
            }
            throw e;
        }
    }

    Delivery withdraw(Resource request, DeliveryOptions options) {
        return report(dispatcher.withdraw(Bucket.of(request).workId(), options));
    }

    private Work runPipeline(Resource request) throws IOException {
        try (TempDirectory scratch = TempDirectory.create("waybill-example-")) {
            KratixSdk sdk = KratixSdk.builder()
                    .outputDir(scratch.path().resolve("output"))
                    .metadataDir(scratch.path().resolve("metadata"))
                    .environment(Map.of())
                    .build();
            new BucketPipeline(cloud).render(request, sdk);
            return Work.builder()
                    .id(Bucket.of(request).workId())
                    .readPipeline(sdk.outputDir(), sdk.metadataDir())
                    .build();
        }
    }

    private Delivery report(Delivery delivery) {
        out.println(StoreOptions.outcome(delivery));
        for (FileChange change : delivery.changes()) {
            out.printf("  %-8s %s%n", change.kind(), change.path());
        }
        return delivery;
    }
}
