package dev.waybill.examples.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.CliUnit;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.PlanSummary;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The directory of a unit that had resources elsewhere and was holding a plan. Terraform's own files are left out. */
class CliUnitSampleTest {
    private static final List<String> FILES = List.of("pending.json", "backend.json", "init.json");

    private Path directory;
    private CliEngine engine;
    private CliUnit unit;

    @BeforeEach
    void restoreTheDirectory(@TempDir Path root) throws IOException {
        directory = root.resolve("engine/units/main-0d6e4079e367");
        Files.createDirectories(directory.resolve("tree/.terraform"));
        for (String file : FILES) {
            Files.copy(Samples.path("cli-unit-1/" + file), directory.resolve(file));
        }
        engine = CliEngine.builder(root.resolve("engine")).build();
        unit = engine.unit(
                        "main",
                        Source.of(FileSet.builder().add("main.tf", "locals {}").build()))
                .backend(Backend.local(root.resolve("empty.tfstate")))
                .build();
    }

    @AfterEach
    void closeTheEngine() {
        engine.close();
    }

    @Test
    void theHeldPlanIsReadWhole() {
        Plan plan = unit.pendingPlan().orElseThrow();

        assertThat(plan.id()).isEqualTo("plan-4c114f34f4129e403682");
        assertThat(plan.summary()).isEqualTo(PlanSummary.of(1, 1, 1));
        assertThat(plan.isDestroy() || plan.isInitial()).isFalse();
        assertThat(plan.outputChanges()).isEqualTo(Map.of("greeting", ChangeAction.CREATE));
        assertThat(plan.changes())
                .map(change -> change.action() + " " + change.address())
                .containsExactly(
                        "create terraform_data.added",
                        "update terraform_data.changed",
                        "delete terraform_data.dropped");
        assertThat(plan.changes().get(1).before().get("input").asString()).isEqualTo("old");
        assertThat(plan.changes().get(1).after().get("input").asString()).isEqualTo("new");
    }

    @Test
    void theResourcesAreStillKnownToBeElsewhere() {
        Needs.program("terraform");

        assertThatThrownBy(() -> unit.run(UnitRequest.apply(Approval.automatic())))
                .hasMessageContaining("had resources in a local backend (workspace 'default')");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pending.json", "backend.json", "init.json"})
    void aNewerFileIsRefusedAndLeftAlone(String file) throws IOException {
        Needs.program("terraform");
        String newer = Samples.json("cli-unit-1/" + file).with("version", 2).toJson();
        Files.writeString(directory.resolve(file), newer);

        assertThatThrownBy(() -> unit.run(UnitRequest.apply(Approval.automatic())))
                .hasMessageContainingAll(file, "Upgrade Waybill");
        assertThat(directory.resolve(file)).hasContent(newer);
    }
}
