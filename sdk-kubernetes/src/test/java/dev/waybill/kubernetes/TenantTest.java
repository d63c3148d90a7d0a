package dev.waybill.kubernetes;

import dev.waybill.testing.Gitea;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a tenant of its own under our CRDs. */
abstract class TenantTest {
    @RegisterExtension
    final Gitea gitea = new Gitea();

    @AutoClose
    final InstalledCrds ourCrds = TerraformCluster.crds(TerraformCluster.OUR_CRDS);

    @TempDir
    Path directory;

    TerraformCluster tenant;
    TestCluster cluster;

    @BeforeEach
    void makeTenant() throws IOException {
        tenant = new TerraformCluster(gitea, directory);
        cluster = tenant.cluster;
    }

    @AfterEach
    void stopControllers() {
        if (tenant != null) {
            tenant.close();
        }
    }
}
