package dev.waybill.terraform.internal.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.internal.TreeView;
import dev.waybill.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleReachTest {
    private static final String LINK = "-> ";

    /** A name that ends in {@code .zip} is a large file's. */
    private final Map<String, String> files = new HashMap<>(Map.ofEntries(
            Map.entry(".terraform-version", "1.9.0"),
            Map.entry("README.md", ""),
            Map.entry("app/own.zip", ""),
            Map.entry("assets/a.zip", ""),
            Map.entry("assets/b.zip", ""),
            Map.entry("conf/prod.json", ""),
            Map.entry("conf/prod.yaml", ""),
            Map.entry("mod/inner/main.tf", ""),
            Map.entry("mod/outer/main.tf", "\uFEFFmodule \"i\" {\r\n  source = \"../inner\"\r\n}"),
            Map.entry("tools/broken", LINK + "nowhere")));

    private final TreeView tree = new TreeView() {
        @Override
        public Map<String, Kind> list(String directory) {
            String prefix = TreeView.child(directory, "");
            Map<String, Kind> entries = new TreeMap<>();
            files.forEach((path, text) -> {
                if (path.startsWith(prefix)) {
                    String[] names = path.substring(prefix.length()).split("/", -1);
                    Kind file = text.startsWith(LINK) ? Kind.LINK : path.endsWith(".zip") ? Kind.LARGE_FILE : Kind.FILE;
                    entries.put(names[0], names.length > 1 ? Kind.DIRECTORY : file);
                }
            });
            return entries;
        }

        @Override
        public byte[] read(String path) {
            return files.get(path).replace(LINK, "").getBytes(UTF_8);
        }
    };

    /** What is taken besides the root's directory, with {@code SMALL} for every small file and {@code ALL} for every file. */
    private String reached() {
        ModuleReach reach = new ModuleReach(tree, "app");
        reach.takeAll();
        Set<String> taken = new TreeSet<>(reach.part().paths());
        if (taken.equals(files.keySet())) {
            return "ALL";
        }
        assertThat(taken).contains(".terraform-version", "app/own.zip");
        taken.removeIf(path -> path.startsWith("app/") || path.startsWith("."));
        List<String> small =
                List.of("README.md", "conf/prod.json", "conf/prod.yaml", "mod/inner/main.tf", "mod/outer/main.tf");
        if (taken.containsAll(small)) {
            small.forEach(taken::remove);
            taken.add("SMALL");
        }
        return String.join(" ", taken);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', emptyValue = "", textBlock = """
        locals { a = "wait.. a/b" } # file("../README.md")                  | ''
        terraform { required_providers { a = { source = "hashicorp/aws" }}} | ''
        locals { a = file("${path.module}/${var.name}") }                   | ''
        locals { a = fileset(path.module, "**/*.yaml") }                    | ''
        locals { a = file("../../outside") }                                | ''
        module "m" { source = "../mod/outer" }                              | mod/inner/main.tf mod/outer/main.tf
        {"module": {"m": {"source": "../mod/inner", "x": "../../assets/a.zip"}}} | assets/a.zip mod/inner/main.tf
        {"locals": {"a": "${filemd5(\\"../assets/a.zip\\")}"}}              | assets/a.zip
        locals { a = file("${path.root}/../conf/${var.stage}.yaml") }       | conf/prod.yaml
        locals { a = file("${path.module}/../${var.team}/prod.json") }      | conf/prod.json tools/broken
        locals { a = fileset("${path.module}/..", "assets/*.zip") }         | ALL
        resource "helm_release" "a" { chart = "../conf" }                   | conf/prod.json conf/prod.yaml
        locals { a = "unzip -d x ../assets/b.zip && true" }                 | assets/b.zip
        locals { a = file("../tools/broken") }                              | tools/broken
        locals { a = file(var.anything) }                                   | SMALL
        locals { a = file(join("/", [path.module, "..", "conf"])) }         | ALL
        locals { a = file("${local.base}/../x") }                           | ALL
        locals { a = templatefile("t.tpl", {}) }                            | SMALL
        locals { a = yamldecode(file("paths.yaml")) }                       | SMALL
        data "external" "a" { program = ["./run"] }                         | SMALL
        module "m" { source = "acme/database/aws" }                         | SMALL
        locals { top = "${path.module}/.."  a = "${local.top}/assets/b.zip" } | ALL
        locals { a = fileexists(var.anything) }                             | ALL
        locals { a = try(file(var.anything), "") }                          | ALL
        locals { a = fileset(local.directory, "*") }                        | ALL
        locals { a = fileexists("${path.module}/own/${local.b}")  b = "../../README.md" } | SMALL
        locals { a = format("../conf/%s.json", var.stage) }                 | conf/prod.json
        resource "a" "b" { provisioner "local-exec" { command = "make" } }  | SMALL
        data "archive_file" "a" { source_dir = "${path.module}/src" }       | ''
        data "archive_file" "a" { source_dir = var.directory }              | ALL
        data "archive_file" "a" { source_dir = "${var.top}/src" }           | ALL
        data "archive_file" "a" { source_dir = "${path.module}/.." }        | ALL
        """)
    void aRootIsGivenWhatItsTextLeadsTo(String configuration, String expected) {
        files.put(configuration.startsWith("{") ? "app/main.tf.json" : "app/main.tf", configuration);

        assertThat(reached()).isEqualTo(expected);
    }

    @Test
    void linksAndVariableFilesAreFollowed() {
        files.put("app/shared.tf", LINK + "../common/shared.tf");
        files.put("common/shared.tf", "module \"m\" { source = \"../latest\" }");
        files.put("latest", LINK + "mod/outer");
        files.put("app/loop", LINK + "loop");
        files.put("app/prod.auto.tfvars", "package = \"../assets/a.zip\"");

        assertThat(reached()).isEqualTo("assets/a.zip common/shared.tf latest mod/inner/main.tf mod/outer/main.tf");
    }

    /** The outside module is downloaded, so its text is never seen. It lists a directory, as one that packs or uploads does. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        .   | output "a" { value = fileset("assets", "*") }
        app | DIRECTORY "${path.module}/.."
        app | DIRECTORY "${path.module}/../${lower("ASSETS")}"
        app | DIRECTORY format("%s/../assets", path.module)
        app | DIRECTORY join("/", [path.module, "..", "assets"])
        app | DIRECTORY "${dirname(abspath(path.root))}/assets"
        app | DIRECTORY "${abspath(path.root)}/../assets"
        app | DIRECTORY yamldecode(file("sites.yaml")).sites[0]
        app | output "a" { value = fileset("${path.module}/${yamldecode(file("sites.yaml")).sites[0]}", "*") }
        app | output "a" { value = templatefile("index.tftpl", {}) }
        """)
    void terraformPlansTheSameOnThePartAsOnTheWhole(String root, String text, @TempDir Path temp) throws Exception {
        Path outside = Files.createDirectory(temp.resolve("outside"));
        Files.writeString(outside.resolve("main.tf"), """
            variable "directory" {}
            output "files" { value = fileset(var.directory, "**/?.zip") }
            """);
        String call = """
            output "a" { value = module.m.files }
            module "m" {
              source = "%s"
              directory =\
            """.formatted(outside);
        files.remove("tools/broken");
        files.put(
                TreeView.child(root, "main.tf"), text.replace("DIRECTORY", call) + (text.startsWith("D") ? "\n}" : ""));
        if (text.contains("sites.yaml")) {
            files.put("app/sites.yaml", "sites: [../assets]\r\n");
        } else if (text.contains("index.tftpl")) {
            files.put("app/index.tftpl", "%{ for name in fileset(\"../assets\", \"*\") }${name} %{ endfor }");
        }
        ModuleReach reach = new ModuleReach(tree, root);
        reach.takeAll();

        assertThat(plan(reach.part().paths(), root, temp.resolve("part")))
                .contains("b.zip")
                .isEqualTo(plan(files.keySet(), root, temp.resolve("whole")));
    }

    private String plan(Set<String> paths, String root, Path checkout) throws Exception {
        for (String path : paths) {
            Files.createDirectories(checkout.resolve(path).getParent());
            Files.writeString(checkout.resolve(path), files.get(path));
        }
        ProcessBuilder shell = new ProcessBuilder(
                        "sh",
                        "-c",
                        "\"$0\" get >/dev/null && \"$0\" plan -no-color",
                        Needs.program("terraform").toString())
                .directory(checkout.resolve(root).toFile())
                .redirectErrorStream(true);
        shell.environment().put("CHECKPOINT_DISABLE", "1");
        return new String(shell.start().getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void aDocumentThatOnlyAProviderReadsLeadsOn() {
        files.put("app/main.tf", "data \"kustomization_build\" \"a\" { path = \"overlay\" }");
        files.put("app/overlay/kustomization.yaml", "\uFEFFresources:\r\n- ../../base\r\n# " + "x".repeat(900_000));
        files.put("base/kustomization.yaml", "resources: [../conf/prod.yaml]");

        assertThat(reached()).isEqualTo("base/kustomization.yaml conf/prod.yaml");
    }

    @Test
    void aScriptThatIsRunIsReadForItsPaths() {
        files.put("app/main.tf", "data \"external\" \"a\" { program = [\"bin/pack.sh\"] }");
        files.put("app/README.md", "source = \"../\"");
        files.put("app/bin/pack.sh", "cd \"$HERE\" && unzip ../../assets/b.zip");
        assertThat(reached()).isEqualTo("SMALL assets/b.zip");
    }
}
