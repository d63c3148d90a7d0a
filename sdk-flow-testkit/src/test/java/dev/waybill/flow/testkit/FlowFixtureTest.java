package dev.waybill.flow.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.flow.Flow;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.SubmittedRequest;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Resource;
import dev.waybill.terraform.ModulePipeline;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.RunScript;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FlowFixtureTest {
    private final Pipeline pipeline = ModulePipeline.builder("../modules/database")
            .selector("workspace", "spec.team")
            .input("size", "spec.size")
            .output("host")
            .build();
    private final Resource request = Resource.of("default", "orders", Map.of("team", "mobile", "size", "small"));

    @RegisterExtension
    final FlowFixture fixture =
            FlowFixture.builder().workspace("mobile").workspace("backend").start();

    @Test
    void simulatedRunsGiveEveryOutput() {
        Flow flow = fixture.flow("database").pipeline("configure", pipeline).build();

        RequestStatus status = flow.apply(request);

        assertThat(status.phase()).as(status.message()).isEqualTo(RequestPhase.READY);
        assertThat(status.outputs().get("host").text()).isEqualTo(FlowFixture.SIMULATED);
        assertThat(fixture.remote().files().paths())
                .contains("mobile/database__configure__default__orders.module.tf.json");
        assertThat(flow.delete(request).phase()).isEqualTo(RequestPhase.DELETED);
    }

    @Test
    void aScriptDecidesTheCheck() {
        RunScript fails = RunScript.planError("No credentials");
        fixture.server().script("mobile", fails, RunScript.succeeds(), fails);

        RequestStatus status =
                fixture.flow("database").pipeline("configure", pipeline).build().apply(request);

        assertThat(status.phase()).isEqualTo(RequestPhase.REFUSED);
        assertThat(status.message()).contains("No credentials");
        assertThatThrownBy(() -> status.outputs().get("host")).hasMessageContainingAll("is refused", "No credentials");
        assertThat(SubmittedRequest.of("database", request, status).toString())
                .startsWith("default/orders of database is refused: ")
                .contains("No credentials");
    }

    @Test
    void withTerraformTheModuleReallyRuns() {
        FileSet module = FileSet.builder().add("main.tf", """
                variable "size" {}
                output "host" { value = "db-${var.size}" }
                """).build();
        try (FlowFixture real = FlowFixture.builder()
                .workspace("mobile")
                .files("modules/database", module)
                .terraform(Needs.program("terraform"))
                .start()) {
            RequestStatus status = real.flow("database")
                    .pipeline("configure", pipeline)
                    .build()
                    .apply(request);

            assertThat(status.outputs().nonSensitive())
                    .as(status.message())
                    .isEqualTo(Value.of(Map.of("host", "db-small")));

            RequestStatus misplaced = real.flow("cache")
                    .pipeline(
                            "configure",
                            ModulePipeline.builder("./modules/database").build())
                    .build()
                    .apply(request);

            assertThat(misplaced.message()).contains("from the request's directory in the state store");
        }
    }
}
