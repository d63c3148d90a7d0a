package dev.waybill.kubernetes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a tenant whose Terraform runs in Jobs. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
abstract class JobTenantTest extends TenantTest {
    JobCluster jobs;

    @RegisterExtension
    final TestExecutionExceptionHandler podLogs = (context, failure) -> {
        failure.addSuppressed(new AssertionError("The pods printed: " + jobs.kubelet.logs()));
        throw failure;
    };

    @BeforeEach
    void startKubelet(@TempDir Path outside) throws IOException {
        jobs = new JobCluster(tenant, directory, outside);
    }

    @AfterEach
    void stopKubelet() {
        if (jobs != null) {
            jobs.close();
        }
    }
}
