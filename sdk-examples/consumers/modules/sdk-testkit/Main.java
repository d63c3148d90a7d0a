package example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import dev.waybill.testkit.PipelineFixture;

public final class Main {
    public static void main(String[] args) {
        try (PipelineFixture kratix = PipelineFixture.builder().build();
                GitRemote remote = GitRemote.create();
                FakeTfe fake = FakeTfe.start()) {
            assertThat(kratix.configure("spec: {}", sdk -> sdk.writeOutput("main.tf", "")))
                    .hasOnlyOutputs("main.tf");
            remote.commit("Start", "main.tf", "");
            assertThat(remote.files().paths()).containsExactly("main.tf");
            assertThat(fake.uploadConfiguration(
                            fake.createWorkspace("mobile"),
                            FileSet.builder().add("main.tf", "").build()))
                    .startsWith("cv-");
        }
    }
}
