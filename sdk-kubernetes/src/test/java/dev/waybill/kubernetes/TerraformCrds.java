package dev.waybill.kubernetes;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Installs our CRDs for a test. They are cluster-wide and some tests swap them, so the build's JVMs take turns. */
final class TerraformCrds implements BeforeEachCallback, AfterEachCallback {
    private FileChannel turn;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        turn = FileChannel.open(Path.of("target/terraform-crds.lock"), CREATE, WRITE);
        turn.lock();
        TestCluster.installCrds(TerraformCluster.DEPLOY.resolve("crds.yaml"));
        TestCluster.installCrds(TerraformCluster.DEPLOY.resolve("gitrepository-crd.yaml"));
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        if (turn != null) {
            turn.close();
        }
    }
}
