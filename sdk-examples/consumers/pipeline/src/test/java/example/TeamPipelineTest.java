package example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.scheduling.Destination;
import dev.waybill.testkit.PipelineFixture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TeamPipelineTest {
    @RegisterExtension
    final PipelineFixture kratix = PipelineFixture.builder()
            .destinations(List.of(
                    Destination.builder("mobile").label("workspace", "mobile").build()))
            .build();

    @Test
    void routesByTeam() {
        assertThat(kratix.configure("{metadata: {name: assets}, spec: {team: mobile}}", new TeamPipeline()))
                .hasOutput("assets.txt", "eu-west-1")
                .hasStatus("message", "Sent to mobile")
                .isScheduledTo("mobile");
    }

    @Test
    void refusesANumberForATeam() {
        assertThat(kratix.configure("spec: {team: 5}", new TeamPipeline()))
                .failedWith("spec.team")
                .wroteNothing();
    }
}
