package example;

import dev.waybill.flow.Flow;
import dev.waybill.flow.FlowService;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.Runner;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

public final class Main {
    public static void main(String[] args) throws Exception {
        new ProcessBuilder("git", "init", "--quiet", "--bare", "store.git")
                .inheritIO()
                .start()
                .waitFor();
        CompletableFuture<RequestStatus> ended = new CompletableFuture<>();
        try (GitStateStore store = GitStateStore.builder(
                        Path.of("store.git").toAbsolutePath().toString())
                .build()) {
            Scheduler scheduler =
                    Scheduler.of(List.of(Destination.builder("mobile").build()));
            Flow flow = Flow.builder("note")
                    .pipeline("configure", sdk -> sdk.writeOutput("note.txt", "Hello"))
                    .dispatcher(Dispatcher.builder()
                            .scheduler(scheduler)
                            .store(store)
                            .build())
                    .runner(Runner.none())
                    .pollInterval(Duration.ofMillis(100))
                    .build();
            try (FlowService service = FlowService.builder(Path.of("data"))
                    .add(flow)
                    .listener(change -> {
                        if (change.status().phase().isFinal()) {
                            ended.complete(change.status());
                        }
                    })
                    .start()) {
                service.submit("note", Resource.of("default", "hello", Map.of()));
                RequestStatus status = ended.get(2, TimeUnit.MINUTES);

                assert status.phase().equals(RequestPhase.READY) : status;
            }
        }
    }
}
