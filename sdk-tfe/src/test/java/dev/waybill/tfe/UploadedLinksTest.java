package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.terraform.UnitStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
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

    /** The server would get a link that leads nowhere, and take the folder for an empty one. */
    @ParameterizedTest
    @CsvSource({
        "db/users, ../private/users, private/, false",
        "db/users, ../private/users, 'private/;!ada.yaml', true",
        "db/users, ../hop, hop, false",
        "db/ada.auto.tfvars, ../private/users/ada.yaml, '*.yaml', false",
        "db/notes, ../private/users, private/, true",
        "db/local.auto.tfvars, ../private/users/ada.yaml, 'private/;*.tfvars', true"
    })
    void soDoesALinkToWhatIsNotUploaded(String link, String target, String rules, boolean applies) throws IOException {
        FileSet.builder()
                .add("db/main.tf", "locals { users = fileset(path.module, \"users/*.yaml\") }")
                .add("private/users/ada.yaml", "")
                .add(".terraformignore", rules.replace(';', '\n'))
                .build()
                .writeTo(tree);
        Files.createSymbolicLink(tree.resolve("hop"), Path.of("private/users"));
        Files.createSymbolicLink(tree.resolve(link), Path.of(target));
        // Unlike a folder's, a Git tree's links are kept as they are written.
        Source asWritten = copy -> {
            String revision = Source.of(tree).checkOut(copy);
            try {
                Files.delete(copy.directory().resolve(link));
                Files.createSymbolicLink(copy.directory().resolve(link), Path.of(target));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return revision;
        };
        String db = fake.createWorkspace("db", Map.of("working-directory", "db"));
        WorkspaceUnit unit = WorkspaceUnit.builder(tfe, db).source(asWritten).build();

        if (applies) {
            assertThat(unit.run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
        } else {
            assertThatThrownBy(() -> unit.run(APPLY))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll(link, ".terraformignore");
        }
    }
}
