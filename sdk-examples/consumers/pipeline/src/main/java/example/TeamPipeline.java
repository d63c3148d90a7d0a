package example;

import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.pipeline.Workflows;
import java.util.List;
import java.util.Map;
import java.util.Optional;

public final class TeamPipeline implements Pipeline {
    record Spec(String team, Optional<String> region) {}

    public static void main(String[] args) {
        System.exit(Workflows.builder()
                .resourceConfigure(new TeamPipeline())
                .build()
                .execute());
    }

    @Override
    public void run(KratixSdk sdk) {
        Resource request = sdk.readResourceInput();
        Spec spec = request.getValue("spec").as(Spec.class);

        sdk.writeDestinationSelectors(List.of(DestinationSelector.of(Map.of("workspace", spec.team()))));
        sdk.writeOutput(request.getName() + ".txt", spec.region().orElse("eu-west-1"));
        sdk.updateStatus(status -> status.set("message", "Sent to " + spec.team()));
    }
}
