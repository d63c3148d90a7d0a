package dev.waybill.examples.bench.flow;

import dev.waybill.core.Secret;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.core.internal.Text;
import dev.waybill.flow.Flow;
import dev.waybill.flow.FlowService;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.Runner;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.terraform.ModulePipeline;
import dev.waybill.tfe.TfeClient;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The measured process: submits the requests, and prints a line for each as it ends, with its phase, its run and the time. */
final class Service {
    static final int WORKSPACES = 10;

    private Service() {}

    /** The arguments are the repository, the server, its token, and the number of requests. */
    public static void main(String[] args) throws InterruptedException {
        int size = Integer.parseInt(args[3]);
        CountDownLatch ended = new CountDownLatch(size);
        try (TempDirectory database = TempDirectory.create("waybill-example-");
                GitStateStore store = GitStateStore.builder(args[0]).build();
                TfeClient tfe = TfeClient.builder()
                        .address(URI.create(args[1]))
                        .token(Secret.of(args[2]))
                        .build();
                FlowService service = FlowService.builder(database.path())
                        .add(flow(store, tfe))
                        .listener(request -> report(request.status(), ended))
                        .start()) {
            for (int i = 0; i < size; i++) {
                service.submit(
                        "database",
                        Resource.of("default", "r" + i, Map.of("team", "team-" + i % WORKSPACES, "size", "small")));
            }
            if (!ended.await(1, TimeUnit.HOURS)) {
                throw new WaybillException(ended.getCount() + " requests had not ended after an hour");
            }
        }
    }

    static List<Destination> destinations() {
        return IntStream.range(0, WORKSPACES)
                .mapToObj(i -> Destination.builder("team-" + i)
                        .label("workspace", "team-" + i)
                        .filepathMode(FilepathMode.NONE)
                        .build())
                .toList();
    }

    private static Flow flow(GitStateStore store, TfeClient tfe) {
        return Flow.builder("database")
                .pipeline(
                        "configure",
                        ModulePipeline.builder("../modules/database")
                                .selector("workspace", "spec.team")
                                .input("size", "spec.size")
                                .output("host")
                                .build())
                .dispatcher(Dispatcher.builder()
                        .scheduler(Scheduler.of(destinations()))
                        .store(store)
                        .build())
                .runner(Runner.workspaces(tfe, "acme"))
                .build();
    }

    private static void report(RequestStatus status, CountDownLatch ended) {
        if (status.phase().isFinal()) {
            boolean ready = status.phase().equals(RequestPhase.READY)
                    && status.outputs().find("host").isPresent();
            System.out.println(
                    ready
                            ? status.url().orElseThrow().getPath().replaceAll(".*/", "") + " " + Instant.now()
                            : Text.oneLine(status.toString()));
            ended.countDown();
        }
    }
}
