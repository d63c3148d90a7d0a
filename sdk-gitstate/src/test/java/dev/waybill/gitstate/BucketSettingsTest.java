package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import java.io.File;
import java.net.URI;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What needs no server. */
class BucketSettingsTest {
    @Test
    void aManifestsFaultsAreNamedTogether() {
        Value manifest = Yaml.standard().parse("""
                apiVersion: platform.kratix.io/v1alpha1
                kind: BucketStateStore
                metadata: {name: default}
                spec: {bucketName: a/b, endpoint: "http://127.0.0.1", authMethod: iam, path: ../up, regoin: x}
                """, "store.yaml");

        assertThatThrownBy(() -> BucketStateStoreManifest.fromManifest(manifest))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("bucketName", "endpoint", "authMethod", "path", "regoin");
    }

    @Test
    void withoutTheAwsSdkTheMessageNamesItsArtifact() throws Exception {
        String withoutSdk = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.contains("awssdk"))
                .collect(Collectors.joining(File.pathSeparator));

        assertThat(JavaTools.run("java", "-cp", withoutSdk, WithoutSdk.class.getName()))
                .contains("software.amazon.awssdk:s3");
    }

    static final class WithoutSdk {
        private WithoutSdk() {}

        public static void main(String[] args) {
            try {
                BucketStateStore.builder("platform")
                        .endpoint(URI.create("http://127.0.0.1"))
                        .credentials("id", Secret.of("key"))
                        .build()
                        .close();
            } catch (GitException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
