package example;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.TerraformConfiguration;
import dev.waybill.tfe.DeliveredCommit;
import dev.waybill.tfe.RunFollower;
import dev.waybill.tfe.TfeClient;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Delivers one request and prints the output of the run that follows. The token is in TFE_TOKEN. */
public final class BucketService {
    private BucketService() {}

    public static void main(String[] args) {
        Destination mobile = Destination.builder("mobile")
                .label("workspace", "mobile")
                .filepathMode(FilepathMode.NONE)
                .build();
        Work work = Work.builder()
                .promise("s3")
                .pipeline("configure")
                .resource("default", "assets")
                .files(FileSet.builder()
                        .add(
                                "assets.tf.json",
                                TerraformConfiguration.builder()
                                        .output("arn", "arn:assets")
                                        .build()
                                        .toJson())
                        .build())
                .selectors(List.of(DestinationSelector.of(Map.of("workspace", "mobile"))))
                .build();

        try (GitStateStore store = GitStateStore.builder(args[0]).build();
                TfeClient tfe = TfeClient.builder().address(URI.create(args[1])).build()) {
            Dispatcher dispatcher = Dispatcher.builder()
                    .scheduler(Scheduler.of(List.of(mobile)))
                    .store(store)
                    .build();
            StoredPlacement placement = dispatcher.deliver(work).placements().get(0);

            String sha = placement.commit().orElseThrow();
            String workspaceId =
                    tfe.workspaces().read("acme", placement.destination()).id();
            Outputs outputs = RunFollower.builder(tfe)
                    .pollInterval(Duration.ofMillis(200))
                    .build()
                    .follow(workspaceId, DeliveredCommit.of(sha).includedIn(later -> store.contains(later, sha)))
                    .outputs();
            System.out.println(outputs.get("arn").text());
        }
    }
}
