package dev.waybill.terraform.internal.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleCheckoutTest {
    @TempDir
    Path folder;

    @TempDir
    Path copy;

    private void checkOut(String configuration, String brokenLink) throws IOException {
        FileSet.builder()
                .add(configuration.startsWith("{") ? "app/main.tf.json" : "app/main.tf", configuration)
                .add("shared/main.tf", "locals { a = file(\"${path.module}/policy.json\") }")
                .add("prod.tfvars", "")
                .build()
                .writeTo(folder);
        Files.createSymbolicLink(folder.resolve("app/modules"), Path.of("../shared"));
        Files.createDirectories(folder.resolve(brokenLink).getParent());
        Files.createSymbolicLink(folder.resolve(brokenLink), Path.of("../../../nowhere"));
        ModuleCheckout.of(Source.of(folder), copy, "app", "prod.tfvars", "vars/more.tfvars");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            locals {}                                                   | tools/Makefile
            locals {}                                                   | app/tools/Makefile
            locals {}                                                   | app/examples/main.tf
            locals {}                                                   | shared/other.tf
            locals { name = "tools" }                                   | app/tools
            locals { name = "${var.a}/b" }                              | app/Makefile
            /* file("tools/x") */ locals {} # file("tools/x")           | app/tools/x
            module "m" { source = "../shared" }                         | shared/README.md
            module "m" { source = "../shared" }                         | shared/terraform.tfvars
            locals { a = fileset(path.module, "conf/*.yaml") }          | app/tools/x
            locals { a = fileset(path.module, "*.{yaml,yml}") }         | app/tools/x.yaml
            locals { a = fileset(path.module, "*.yaml") }               | app/Makefile
            locals { a = fileset("${path.module}/conf", "**") }         | app/tools/x
            locals { a = fileset("conf", "*.yaml") }                    | app/conf/old/x.yaml
            module "m" { source = "../shared" }                         | app/policy.json
            """)
    void anEntryThatTheModuleDoesNotUseIsLeftOut(String configuration, String link) throws IOException {
        checkOut(configuration, link);

        assertThat(Files.exists(copy.resolve(link), LinkOption.NOFOLLOW_LINKS)).isFalse();
        assertThat(copy.resolve("app/modules/main.tf")).isRegularFile();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            locals {}                                                   | app/database.tf
            locals {}                                                   | app/terraform.tfvars
            locals {}                                                   | app/.terraform.lock.hcl
            locals {}                                                   | vars
            module "m" { source = "./vendor/network" }                  | app/vendor
            module "m" { source = "../shared" }                         | shared/other.tf
            module "m" { source = "./modules" }                         | shared/policy.json
            {"module": {"m": {"source": "../shared"}}}                  | shared/other.tf
            {"locals": {"a": "${fileexists(\\"extra\\")}"}}             | app/extra
            locals { a = fileexists("extra") }                          | app/extra
            locals { a = "x${file("modules/../data/a")}" }              | data/a
            locals { a = file("${path.module}/conf/${var.stage}.yaml") }| app/conf/prod.yaml
            locals { a = fileset(path.module, "**/*.yaml") }            | app/vendor
            locals { a = fileset(path.module, "**/*.yaml") }            | shared/vendor
            locals { a = fileset(path.module, "*/team-?.yaml") }        | app/vendor
            locals { a = fileset(path.module, "{a/b,c}/x") }            | app/a/b
            locals { a = fileset("${path.module}/conf", "*.yaml") }     | app/conf/prod.yaml
            locals { a = fileset(local.folder, "*.yaml") }              | app/conf/prod.yaml
            locals { a = fileset("${local.folder}", "*.yaml") }         | app/conf/prod.yaml
            locals { a = fileexists("extra-${var.stage}") }             | app/extra-prod
            data "archive_file" "a" { source_dir = "lambda" }           | app/lambda/lib/x.py
            """)
    void anEntryThatTheModuleUsesIsRefusedByName(String configuration, String link) {
        assertThatThrownBy(() -> checkOut(configuration, link))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(link, "leads nowhere");
    }

    @Test
    void aVariablesTypeIsFoundHoweverItsFileWasWritten() throws IOException {
        String variables = """
                \uFEFF# variable "commented" { type = list(string) }
                variable "zones" {
                  description = <<-EOT
                    } type = string "
                  EOT
                  validation { error_message = "${replace("}", "//", "#")} \\" $${" }
                  type = (list(string))
                }
                variable bare { type = object({ type = string }) }
                variable "text" { default = { type = "list" } }
                variable "overridden" { type = map(string) }
                resource "variable" "other" { type = list }
                """;
        FileSet.builder()
                .add("variables.tf", variables.replace("\n", "\r\n"))
                .add("a_override.tf", "variable \"overridden\" { type = string }")
                .add("more.tf.json", "{\"variable\": {\"tags\": {\"type\": \"map(string)\"}}}")
                .add("only.tofu", "variable \"tofu\" { type = set(string) }")
                .add("cut.tf", "} \"${")
                .add("cut.tf.json", "{")
                .build()
                .writeTo(folder);

        assertThat(ModuleFiles.collectionVariables(folder, false)).containsExactlyInAnyOrder("zones", "bare", "tags");
        assertThat(ModuleFiles.collectionVariables(folder, true)).contains("tofu");
    }
}
