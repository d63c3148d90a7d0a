package dev.waybill.kubernetes;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps one set of the app.terraform.io CRDs installed until closed. Test JVMs share the cluster, so they take turns. */
final class InstalledCrds implements AutoCloseable {
    private static final AtomicBoolean FIRST_IN_THIS_JVM = new AtomicBoolean(true);
    private static final String PROBE = """
            {"apiVersion": "app.terraform.io/v1alpha2", "kind": "Workspace", "metadata": {"name": "probe"},
             "spec": {"name": "a", "organization": "a", "token": {"secretKeyRef": {"name": "a", "key": "a"}}}}""";

    private final FileChannel turn;

    InstalledCrds(TestCluster cluster, Path definitions, boolean upstream) {
        try {
            turn = FileChannel.open(Path.of("target/hcp-crds.lock"), CREATE, WRITE);
            turn.lock();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            if (FIRST_IN_THIS_JVM.getAndSet(false) || servesUpstream(cluster) != upstream) {
                TestCluster.installCrds(definitions);
                // The API server takes up a replaced CRD a moment later, and Workspace's goes in last.
                TestCluster.eventually(() -> assertThat(servesUpstream(cluster)).isEqualTo(upstream));
            }
        } catch (RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    /** Only upstream's CRD fills in defaults. */
    private static boolean servesUpstream(TestCluster cluster) {
        String dryRun = "/apis/app.terraform.io/v1alpha2/namespaces/" + cluster.namespace() + "/workspaces?dryRun=All";
        return Json.parse(cluster.admin.raw(dryRun, "POST", PROBE)).has("spec.deletionPolicy");
    }

    @Override
    public void close() {
        try {
            turn.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
