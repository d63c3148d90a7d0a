package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.terraform.UnitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UploadedLinksTest extends RunTestBase {
    @TempDir
    Path tree;

    @ParameterizedTest
    @CsvSource({
        "tools/Makefile, ../../shared/Makefile, true",
        "web/main.tf, nowhere.tf, true",
        "db/local.auto.tfvars, ../../mine.tfvars, true",
        "db/providers.tf, ../nowhere.tf, false",
        "lib/more.tf, ../../outside.tf, false",
        ".terraformignore, ../rules, false"
    })
    void aBrokenLinkStopsOnlyAWorkspaceThatUsesIt(String link, String target, boolean applies) throws IOException {
        FileSet.builder()
                .add("db/main.tf", "module \"lib\" { source = \"../lib\" }")
                .add("lib/main.tf", "")
                .add(".terraformignore", "local.auto.tfvars")
                .build()
                .writeTo(tree);
        Files.createDirectories(tree.resolve(link).getParent());
        Files.deleteIfExists(tree.resolve(link));
        Files.createSymbolicLink(tree.resolve(link), Path.of(target));
        String db = fake.createWorkspace("db", Map.of("working-directory", "db"));
        WorkspaceUnit unit =
                WorkspaceUnit.builder(tfe, db).source(Source.of(tree)).build();

        if (applies) {
            assertThat(unit.run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
        } else {
            assertThatThrownBy(() -> unit.run(APPLY))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining(link);
            assertThat(fake.requests("POST", "/workspaces/*/configuration-versions"))
                    .isEmpty();
        }
    }
}
