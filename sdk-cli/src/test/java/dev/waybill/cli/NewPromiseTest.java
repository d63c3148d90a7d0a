package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.promise.Promise;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.PipelineFixture;
import dev.waybill.testkit.PipelineResult;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NewPromiseTest {
    private static final String ALIASED = """
            terraform {
              required_providers {
                aws = { source = "hashicorp/aws", configuration_aliases = [aws.east] }
              }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aModulesVariablesBecomeTheApiAndItsSecretsStayOut() throws Exception {
        FileSet project = generate("example.com", "Network", "--module", Path.of("src/test/modules/network"));
        Value spec = specOfTheBuilt(project, "com.example.network.Network");

        assertThat(spec.get("required").asStringList()).containsExactly("cidr_block", "subnets");
        assertThat(spec.get("properties.cidr_block.description").asString()).endsWith("*/ Größe, 網路, \\u000a");
        assertThat(spec.get("properties.dns.default")).isEqualTo(Json.parse("{\"zone\": \"internal\", \"ttl\": 300}"));
        assertThat(spec.get("properties.subnets.additionalProperties.required").asStringList())
                .containsExactly("size");
        assertThat(spec.get("properties.api_key.properties").asMap()).containsOnlyKeys("secretRef");
        assertThat(spec.toJson()).doesNotContain("hunter2");
        assertThat(project.paths()).contains("src/main/resources/module/record/main.tf");
    }

    @Test
    void anyNameAndTypeGivesAProjectThatCompiles() throws Exception {
        FileSet.builder()
                .add("main.tf", """
                variable "class" { type = object({ class = string, toString = optional(set(string)), list = object({}) }) }
                variable "a-b" { type = tuple([string, number]) }
                variable "a_b" { default = [1, null] }
                variable "größe" { type = list(object({ string = object({ optional = bool }) })) }
                variable "網路" { type = map(any) }
                variable "_1" { default = "$${text} {{name}} \\"\\n" }
                variable "wait" {
                  type      = map(string)
                  sensitive = true
                }
                output "new" { value = 1 }
                """)
                .add("terraform.tfstate", "{}")
                .add("prod.auto.tfvars", "")
                .add(".terraform/modules/modules.json", "{}")
                .build()
                .writeTo(folder.resolve("module"));

        FileSet project = generate("1st.int.my-org.java", "Module", "--module", folder.resolve("module"));

        assertThat(specOfTheBuilt(project, "_java.my_org._int._1st.module.ModuleRequest")
                        .get("properties")
                        .asMap())
                .containsOnlyKeys("class", "a-b", "a_b", "größe", "網路", "_1", "wait");
        assertThat(project.paths())
                .filteredOn(path -> path.contains("resources"))
                .containsExactly("src/main/resources/module/main.tf");
    }

    @Test
    void withoutAModuleItIsAStartingPoint() throws Exception {
        FileSet project = generate("example.com", "Cache", "--version", "v1", "--selector", "example.com/tier=dev");
        Value spec = specOfTheBuilt(project, "com.example.cache.Cache");

        assertThat(project.text("src/main/java/com/example/cache/CachePromise.java"))
                .contains("\n                .selector(\"example.com/tier\", \"dev\")\n");
        assertThat(spec.get("properties").asMap()).containsOnlyKeys("team", "replicas");
    }

    @Test
    void aModuleThatNeedsItsNeighboursIsCalledWhereItLives() throws Exception {
        Needs.program("tofu");
        Path module = folder.resolve("module");
        FileSet.builder()
                .add("main.tf", "module \"shared\" { source = \"../shared\" }")
                .build()
                .writeTo(module);

        assertThat(run("example.com", "App", "--module", module).output()).contains("Give --module-source");
        FileSet project = generate(
                "example.com", "App", "--module", module, "--module-source", "git::https://git.example.com/m.git//app");

        assertThat(specOfTheBuilt(project, "com.example.app.App").has("required"))
                .isFalse();
        assertThat(project.paths()).noneMatch(path -> path.contains("resources"));
    }

    @Test
    void aModuleThatRequestsCouldNotShareIsRefused() {
        String callsInner = "module \"inner\" { source = \"./inner\" }";

        assertThat(refusalOf("provider \"aws\" { region = \"x\" }", "")).contains("module has its own provider block");
        assertThat(refusalOf(callsInner, "provider \"aws\" { alias = \"east\" }"))
                .contains("inner has its own provider block");
        assertThat(refusalOf(ALIASED, "")).contains("pass the provider aws.east");
        assertThat(refusalOf(callsInner, "module \"far\" { source = \"../../far\" }"))
                .contains("far, which a copy of it would lack");
    }

    @Test
    void usingAProviderAndALongDefaultAreNoObstacles() throws Exception {
        FileSet.builder()
                .add("main.tf", """
                resource "aws_s3_bucket" "logs" {}
                variable "policy" { default = "%s" }
                module "inner" {
                  source    = "./inner"
                  providers = { aws.east = aws }
                }
                """.formatted("網".repeat(22_000)))
                .add("inner/main.tf", ALIASED)
                .build()
                .writeTo(folder.resolve("module"));

        Value spec = specOfTheBuilt(
                generate("example.com", "App", "--module", folder.resolve("module")), "com.example.app.App");

        assertThat(spec.has("required")).isFalse();
        assertThat(spec.get("properties.policy").has("default")).isFalse();
    }

    @Test
    void aLinkThatCannotBeCopiedIsNamed() throws Exception {
        Path link = Files.createDirectories(folder.resolve("module")).resolve("link");

        Files.createSymbolicLink(link, Path.of("."));
        assertThat(refusalOf("", "")).contains("link leads to a folder that holds it");

        Files.delete(link);
        Files.createSymbolicLink(link, Path.of("gone"));
        assertThat(refusalOf("", "")).contains("link leads to no file or folder");
    }

    @Test
    void badInputWritesNothing() {
        assertThat(run("nodot", "App").output()).contains("The group 'nodot'");
        assertThat(run("example.com", "my app").output()).contains("The kind 'my app'");
        assertThat(run("example.com", "App", "--module", folder).output()).contains("has no .tf file");
        assertThat(run("example.com", "App", "--module", folder, "--module-source", "")
                        .output())
                .contains("is blank");
        assertThat(run("example.com", "App", "--selector", "tier=a,b").output()).contains("'a,b'");
        assertThat(folder).isEmptyDirectory();

        FileSet mine = FileSet.builder().add("pom.xml", "mine").build();
        mine.writeTo(folder.resolve("project"));
        assertThat(run("example.com", "App").output()).contains("is not empty");
        assertThat(FileSet.read(folder.resolve("project"))).isEqualTo(mine);
    }

    private String refusalOf(String main, String inner) {
        Needs.program("tofu");
        Path module = folder.resolve("module");
        FileSet.builder()
                .add("main.tf", main)
                .add("inner/main.tf", inner)
                .build()
                .writeTo(module);

        Invocation invocation = run("example.com", "App", "--module", module);

        assertThat(invocation.exit()).isEqualTo(1);
        assertThat(folder.resolve("project")).doesNotExist();
        return invocation.output();
    }

    private Invocation run(String group, String kind, Object... more) {
        List<Object> arguments =
                new ArrayList<>(List.of("promise", "new", folder.resolve("project"), "--group", group, "--kind", kind));
        arguments.addAll(List.of(more));
        return Invocation.of(arguments.toArray());
    }

    private FileSet generate(String group, String kind, Object... more) {
        if (List.of(more).contains("--module")) {
            Needs.program("tofu");
        }
        Invocation invocation = run(group, kind, more);
        assertThat(invocation.exit()).as(invocation.output()).isZero();
        return FileSet.read(folder.resolve("project"));
    }

    /** Compiles the project, runs its pipeline on its example, and returns the schema of a request's spec. */
    private Value specOfTheBuilt(FileSet project, String classPrefix) throws Exception {
        Path classes = folder.resolve("classes");
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", classes.toString()));
        project.paths().stream()
                .filter(path -> path.endsWith(".java"))
                .forEach(path ->
                        arguments.add(folder.resolve("project").resolve(path).toString()));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exit = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments.toArray(String[]::new));
        assertThat(exit).as("%s", errors).isZero();

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            Promise promise = (Promise) loader.loadClass(classPrefix + "Promise")
                    .getMethod("withImage", String.class)
                    .invoke(null, "image");
            Pipeline pipeline = (Pipeline)
                    loader.loadClass(classPrefix + "Pipeline").getConstructor().newInstance();
            try (PipelineFixture kratix =
                    PipelineFixture.builder().schema(promise.schema()).build()) {
                PipelineResult result = kratix.configure(project.text("example-request.yaml"), pipeline);
                assertThat(result.failure()).isEmpty();
                assertThat(result.outputs().paths()).hasSize(1);
            }
            return promise.manifest().get("spec.api.spec.versions[0].schema.openAPIV3Schema.properties.spec");
        }
    }
}
