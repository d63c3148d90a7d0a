package dev.waybill.examples.promises;

import dev.waybill.core.Secret;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.BucketStateStore;
import dev.waybill.gitstate.BucketStateStoreManifest;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A bucket's keys, sent to a server that quotes the request back. */
final class BucketScene implements Scene {
    @Override
    public void play(Stage stage) throws IOException {
        try (LoopbackServer refusing = LoopbackServer.echoing(403)) {
            BucketStateStoreManifest manifest = BucketStateStoreManifest.fromManifest(
                    Yaml.standard().parse("""
                    apiVersion: platform.kratix.io/v1alpha1
                    kind: BucketStateStore
                    metadata: {name: default}
                    spec: {bucketName: state, endpoint: "%s", insecure: true, secretRef: {name: keys}}
                    """.formatted(refusing.address().getAuthority()), "store.yaml"));
            // The AWS SDK's signer logs a session token at DEBUG, as the docs say, so this one is never sent.
            stage.show(BucketStateStore.builder("state")
                    .credentials("id", stage.plant("a session's key"), stage.plant("a session token")));
            for (BucketStateStore.Builder builder : List.of(
                    BucketStateStore.builder("state")
                            .endpoint(refusing.address())
                            .credentials("id", stage.plant("a secret key")),
                    manifest.storeBuilder(Map.of(
                            "accessKeyID", Secret.of("id"), "secretAccessKey", stage.plant("a Secret's key"))))) {
                try (BucketStateStore store = stage.show(
                        stage.show(builder).region("us-east-1").maxRetries(0).build())) {
                    stage.fails("", store::placements);
                }
            }
        }
    }
}
