package dev.waybill.tfe.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class HcpManifestsConformanceTest {
    @TestFactory
    Stream<DynamicTest> everyManifestSyncsAndASecondSyncWritesNothing() throws IOException {
        Path root = Needs.shared("data/manifests");
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.ya?ml"))
                    .sorted()
                    .toList()) {
                Yaml.standard().readManifests(file).stream()
                        .filter(HcpManifests::isOperators)
                        .forEach(manifest -> tests.add(dynamicTest(
                                root.relativize(file) + " "
                                        + manifest.get("kind").asString(),
                                () -> syncTwice(manifest))));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests.stream();
    }

    private static void syncTwice(Value manifest) {
        try (KindFixture world = new KindFixture(
                FakeTfe.builder().organization(manifest.get("spec.organization").asString()))) {
            SyncSpec spec = new HcpManifests(world).prepare(manifest);

            SyncResult first = world.sync(spec);
            assertThat(first.status()).as(first.message()).isEqualTo(SyncStatus.DONE);
            assertThat(first.state().id()).isPresent();
            assertThat(first.changes().isEmpty())
                    .as("only a collector changes nothing")
                    .isEqualTo(spec instanceof RunsCollectorSpec);

            assertThat(world.writesOf(
                            () -> assertThat(world.sync(spec).changes()).isEmpty()))
                    .isEmpty();
            assertThat(world.store.load()).isEqualTo(first.state());
        }
    }
}
