package dev.waybill.scheduling;

import static dev.waybill.scheduling.Fixtures.request;
import static dev.waybill.scheduling.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkTest {
    @TempDir
    Path pipeline;

    @Test
    void anIdFollowsFromNamesAloneAndCanBeStored() {
        WorkId id = WorkId.resource("s3", "configure", "default", "assets");
        assertThat(request("assets").build().id()).isEqualTo(id).hasToString("s3/configure/default/assets");
        assertThat(request("assets").dryRun(true).build().id()).isEqualTo(id.asDryRun());
        assertThat(List.of(id, id.asDryRun(), WorkId.dependency("s3", "configure"), WorkId.staticDependencies("s3")))
                .doesNotHaveDuplicates()
                .allSatisfy(each -> {
                    assertThat(WorkId.parse(each.toString())).isEqualTo(each);
                    assertThat(Work.builder().id(each).build().id()).isEqualTo(each);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", "a/b", "Upper", "a b", "-a", "a\n", "a..b"})
    void aNameThatIsNotSafeInAPathIsRefusedAtOnce(String name) {
        assertThatThrownBy(() -> Work.builder().promise(name)).hasMessageContaining("Promise name");
        assertThatThrownBy(() -> Work.builder().resource("default", name)).hasMessageContaining("request name");
        assertThatThrownBy(() -> Work.builder().resource(name, "a")).hasMessageContaining("namespace");
        assertThatThrownBy(() -> Work.builder().kratixName(name)).hasMessageContaining("work name");
        assertThatThrownBy(() -> Work.builder().pipeline(name + "/")).hasMessageContaining("pipeline name");
    }

    @Test
    void aRequestNameMayHave63CharactersAndNoMore() {
        assertThat(request("a".repeat(63)).build().name()).matches("s3-a{53}-[0-9a-f]{5}");
        assertThatThrownBy(() -> request("a".repeat(64))).hasMessageContainingAll("64 characters", "at most 63");
    }

    @Test
    void namesHaveKratixsForm() {
        assertThat(request("assets").build().name()).matches("s3-assets-configure-[0-9a-f]{5}");
        assertThat(request("assets").resource("other", "assets").build().name())
                .isNotEqualTo(request("assets").build().name());
        assertThat(request("assets").kratixName("s3-x-3fa9c").build().name()).isEqualTo("s3-x-3fa9c");
        assertThat(Work.builder().promise("s3").dependency().build().name()).startsWith("s3-static-deps-");

        Work elsewhere = request("assets").pipelineNamespace("jobs").build();
        assertThat(elsewhere.name()).startsWith("s3-assets-default-configure-");
        assertThat(elsewhere.namespace()).isEqualTo("jobs");
    }

    @Test
    void forgettingTheRequestDoesNotSendWorkEverywhere() {
        assertThatThrownBy(() -> Work.builder().promise("s3").pipeline("a").build())
                .hasMessageContaining("exactly one of resource");
        assertThatThrownBy(() -> Work.builder().promise("s3").resource("a", "b").build())
                .hasMessageContaining("no pipeline");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{directory: /, matchLabels: {a: b}}]        | nested-directory
            [{directory: .., matchLabels: {a: b}}]       | nested-directory
            [{directory: main.tf, matchLabels: {a: b}}]  | missing-directory
            [{matchLabels: {a: "x,b=y"}}]                | invalid-label
            """)
    void refusesSelectorsThatKratixMishandles(String selectors, String message) {
        write(pipeline.resolve("metadata/destination-selectors.yaml"), selectors);
        assertThatThrownBy(this::read)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("destination-selectors.yaml", message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"suspend: true", "retryAfter: 5m"})
    void aSuspendedPipelineMakesNoWork(String control) {
        write(pipeline.resolve("metadata/workflow-control.yaml"), control);
        assertThatThrownBy(this::read).hasMessageContaining("suspends the workflow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "suspend: false"})
    void aPipelineNeedsNoSelectorsFile(String control) {
        write(pipeline.resolve("metadata/workflow-control.yaml"), control);
        assertThat(read().groups()).singleElement().satisfies(group -> {
            assertThat(group.selector()).isEmpty();
            assertThat(group.files().text("main.tf")).isEqualTo("# bucket");
        });
    }

    @Test
    void aMissingMetadataDirectoryIsNotAnEmptySelector() {
        assertThatThrownBy(this::read).hasMessageContaining("metadata is not a directory");
    }

    private Work read() {
        write(pipeline.resolve("output/main.tf"), "# bucket");
        return request("assets")
                .readPipeline(pipeline.resolve("output"), pipeline.resolve("metadata"))
                .build();
    }
}
