package example;

import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.testkit.FlowFixture;
import dev.waybill.pipeline.Resource;
import dev.waybill.terraform.ModulePipeline;
import java.util.Map;

public final class Main {
    public static void main(String[] args) {
        try (FlowFixture fixture = FlowFixture.builder().workspace("mobile").start()) {
            RequestStatus status = fixture.flow("database")
                    .pipeline(
                            "configure",
                            ModulePipeline.builder("../modules/database")
                                    .output("host")
                                    .build())
                    .build()
                    .apply(Resource.of("default", "orders", Map.of()));

            assert status.outputs().get("host").text().equals(FlowFixture.SIMULATED);
        }
    }
}
