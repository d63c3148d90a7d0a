package dev.waybill.flow.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.terraform.Diagnostic;
import java.util.List;
import org.junit.jupiter.api.Test;

class RootFilesTest {
    private static final String HCL = """
            # output "commented" {}
            /* output "also" { */
            resource "terraform_data" a {
              input = "} ${join("}", ["{"])} $${ \\" {"
              text  = <<-END
                output "inside" {
                END
              lifecycle { ignore_changes = [] }
            }
            data "x" "b" {} // }
            output "real" { value = { a = 1 } }
            """;

    @Test
    void onlyRealBlocksCountHoweverTheFileWasSaved() {
        for (String text : List.of(HCL, "\uFEFF" + HCL, HCL.replace("\n", "\r\n"), HCL.strip())) {
            assertThat(Footprint.of(root("a.tf", text)).addresses())
                    .containsExactly("data.x.b", "output.real", "terraform_data.a");
        }
    }

    @Test
    void jsonMayUseListsCommentsAndAByteOrderMark() {
        String json = "{\"//\": \"a note\", \"output\": [{\"a\": {\"value\": 1}}, {\"b\": [{\"value\": 2}]}]}";

        assertThat(Footprint.outputsOf(root("a.tf.json", json))).containsExactly("a", "b");
        assertThat(Footprint.outputsOf(root("a.tf.json", "\uFEFF" + json))).containsExactly("a", "b");
        assertThat(Footprint.outputsOf(root("below/a.tf.json", json))).isEmpty();
    }

    @Test
    void aBrokenFileIsLeftForTerraformToJudge() {
        for (int end = 0; end < HCL.length(); end++) {
            assertThat(Footprint.outputsOf(root("a.tf", HCL.substring(0, end)))).isSubsetOf("real");
        }
        assertThat(Footprint.of(root("a.tf", "a {" + "\"${".repeat(50_000))).addresses())
                .isEmpty();
        assertThat(Footprint.of(root("a.tf.json", "{")).addresses()).isEmpty();
    }

    @Test
    void anErrorBelongsToTheRequestThatItsPlaceNamesAndNotToOneThatItQuotes() {
        Footprint request = Footprint.of(root("a.tf", "module \"a\" {}"));
        Diagnostic error = Diagnostic.error("Failed", "about module.a");
        List<Diagnostic> own = List.of(
                error,
                error.withAddress("module.a[0].x.y"),
                error.withLocation("a.tf", 1),
                error.withLocation(".terraform/modules/a.inner/main.tf", 1));

        assertThat(request.errorsAmong(own)).isEqualTo(own);
        assertThat(request.errorsAmong(List.of(error.withAddress("module.ab.x.y"), error.withLocation("b.tf", 1))))
                .isEmpty();
    }

    private static RootFiles root(String path, String text) {
        return new RootFiles(FileSet.builder().add(path, text).build());
    }
}
