package dev.waybill.examples.bench.git;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A repository's worth of requests in mode {@code none}. Each request is two files: its own and its state file.
 *
 * @param flat whether all share one destination, rather than 100 to each
 */
record Estate(int files, boolean flat) {
    private static final int REQUESTS_A_DESTINATION = 100;

    String name() {
        return (flat ? "flat-" : "spread-") + files;
    }

    int requests() {
        return files / 2;
    }

    int destinations() {
        return flat ? 1 : Math.max(1, requests() / REQUESTS_A_DESTINATION);
    }

    /** The first {@link #requests()} fill one destination after another, and later ones go to each in turn. */
    String team(int request) {
        return "team-" + (request < requests() ? request / REQUESTS_A_DESTINATION : request) % destinations();
    }

    static String bucket(int request) {
        return "bucket-" + request;
    }

    static String configuration(int request, int revision) {
        return """
                resource "aws_s3_bucket" "%1$s" {
                  bucket = "%1$s"
                  tags = {
                    revision = "%2$d"
                  }
                }
                """.formatted(bucket(request), revision);
    }

    Work work(int request, int revision) {
        return Work.builder()
                .id(WorkId.resource("s3", "configure", "default", bucket(request)))
                .files(FileSet.builder()
                        .add(bucket(request) + ".tf", configuration(request, revision))
                        .build())
                .selectors(List.of(DestinationSelector.of(Map.of("workspace", team(request)))))
                .build();
    }

    Dispatcher dispatcher(GitStateStore store) {
        List<Destination> destinations = IntStream.range(0, destinations())
                .mapToObj(i -> Destination.builder("team-" + i)
                        .label("workspace", "team-" + i)
                        .filepathMode(FilepathMode.NONE)
                        .build())
                .toList();
        return Dispatcher.builder()
                .scheduler(Scheduler.of(destinations))
                .store(store)
                .build();
    }
}
