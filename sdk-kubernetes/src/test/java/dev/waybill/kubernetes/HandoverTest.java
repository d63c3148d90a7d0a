package dev.waybill.kubernetes;

import dev.waybill.kubernetes.HcpScene.Crds;
import java.io.IOException;
import org.junit.jupiter.api.Test;

@InstalledCrds.WaitsItsTurn
class HandoverTest {
    @Test
    void killingTheLeaderDuringARunMakesNoSecondRunWorkspaceOrToken() throws IOException, InterruptedException {
        try (HcpScene scene = new HcpScene(Crds.OURS)) {
            Handover.killTheLeader(scene);
        }
    }

    @Test
    void upstreamsObjectsAreTakenOverByTheIdsInTheirStatus() {
        try (HcpScene scene = new HcpScene(Crds.OURS)) {
            Handover.takeOverFromUpstream(scene);
        }
    }
}
