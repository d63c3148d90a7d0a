package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.DESTROY;
import static dev.waybill.terraform.CliFixture.HOLD;
import static dev.waybill.terraform.CliFixture.approving;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts, logins, webhooks and health checks around the real Terraform. */
class ManifestHooksTest {
    @TempDir
    Path root;

    private CliFixture cli;
    private volatile String verdict = "";
    private volatile int health = 503;

    @BeforeEach
    void writeModule() {
        cli = new CliFixture(root, "terraform").write("app/main.tf", CliFixture.GREETER);
    }

    @Test
    void scriptsRunAroundEachStepOnAFreshModuleWithTheirTasksEnvironment() throws IOException {
        Path journal = root.resolve("journal");
        Value object = ManifestFieldsTest.latest("""
                taskOptions: [
                  {for: ["*"], env: [{name: JOURNAL, value: "%s"}, {name: TF_VAR_name, value: everyone}]},
                  {for: [plan], env: [{name: TF_VAR_name, value: planner}]},
                  {for: [postinit, preplan, postplan, preapply, postapply, postapply-delete],
                    script: {inline: 'echo $TFO_TASK $TFO_RESOURCE $TF_VAR_name >> $JOURNAL; test ! -e $JOURNAL.$TFO_TASK'}},
                  {for: [preinit], script: {inline: "#!/bin/sh -e\\necho 'output \\"added\\" { value = 1 }' >> main.tf"}}]
                """.formatted(journal).strip());
        Unit unit = unitOf(object);

        UnitResult held = unit.run(HOLD);
        Files.createFile(root.resolve("journal.postapply"));

        assertThatThrownBy(() -> unit.run(approving(held))).hasMessageContaining("postapply script failed");
        assertThat(Files.readAllLines(journal))
                .containsExactly(
                        "postinit app everyone",
                        "preplan app everyone",
                        "postplan app everyone",
                        "preapply app everyone",
                        "postapply app everyone");

        Files.delete(root.resolve("journal.postapply"));
        Files.delete(journal);
        UnitResult unapproved = unit.run(HOLD);

        assertThat(unapproved.status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(unapproved.plan().orElseThrow().hasChanges()).isFalse();
        assertThat(Files.readAllLines(journal)).endsWith("postplan app everyone");

        UnitResult approved = unit.run(approving(unapproved));

        assertThat(approved.plan().orElseThrow().hasChanges()).isFalse();
        assertThat(approved.outputs().names()).containsExactlyInAnyOrder("added", "greeting");
        assertThat(Files.readAllLines(journal)).endsWith("preapply app everyone", "postapply app everyone");

        UnitResult retried = unit.run(APPLY);

        assertThat(retried.status()).isEqualTo(UnitStatus.UNCHANGED);
        assertThat(retried.outputs().nonSensitive())
                .isEqualTo(Json.parse("{\"added\": 1, \"greeting\": \"hello planner\"}"));
        assertThat(Files.readAllLines(journal)).endsWith("postplan app everyone", "postapply app everyone");

        Files.delete(journal);
        unit.run(DESTROY);

        assertThat(Files.readAllLines(journal)).containsExactly("postapply-delete app everyone");
    }

    @Test
    void gitGetsEachLoginForItsOwnHostAndAFailingScriptStopsTheRunWithoutShowingIt() {
        Needs.program("git");
        Needs.program("ssh");
        Value object = TerraformManifestTest.operator("app", """
                scmAuthMethods: [{host: git.invalid, git: {https: {tokenSecretRef: {name: git}}, ssh: {sshKeySecretRef: {name: git}}}}]""").with("spec.prerunScript", """
                ask() { printf 'protocol=https\\nhost=%%s\\n' "$1" | GIT_TERMINAL_PROMPT=0 git credential fill; }
                ask git.invalid:8443 | tee '%1$s/own' >&2
                ask other.invalid > '%1$s/other'
                cat "$(eval "$GIT_SSH_COMMAND -G git.invalid" | sed -n 's/^identityfile //p')" > '%1$s/key'
                exit 3
                """.formatted(root));

        assertThatThrownBy(() -> unitOf(object).run(APPLY))
                .hasMessageContainingAll("preinit script failed", "exit code 3", "password=[secret]");
        assertThat(root.resolve("own")).content().contains("username=x-access-token\npassword=tok-3n\n");
        assertThat(root.resolve("other")).isEmptyFile();
        assertThat(root.resolve("key")).hasContent("private-key");
        assertThat(cli.commands()).isEmpty();
        assertThat(cli.files("engine")).noneMatch(file -> CliFixture.read(file).contains("tok-3n"));
    }

    @Test
    void aWebhookGatesThePlanAndHealthChecksGateSuccess() throws IOException {
        List<Value> payloads = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/policy", exchange -> {
            payloads.add(Json.parse(exchange.getRequestBody().readAllBytes()));
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(verdict.getBytes(UTF_8));
            exchange.close();
        });
        server.createContext("/health", exchange -> {
            exchange.sendResponseHeaders(health, -1);
            exchange.close();
        });
        server.start();
        try {
            String address = "127.0.0.1:" + server.getAddress().getPort();
            cli.write("app/address.tf", "output \"address\" { value = \"" + address + "\" }");
            Unit unit = unitOf(TerraformManifestTest.controller("app", """
                    path: app, writeOutputsToSecret: {name: out, outputs: ["address:at"]},
                      webhooks: [{url: "http://%s/policy", testExpression: "${{ .passed }}",
                        errorMessageTemplate: "Violation: ${{ (index .violations 0).message }}"}],
                      healthChecks: [{name: port, type: tcp, address: "${{ .address }}", timeout: 1m},
                        {name: web, type: http, url: "http://${{ .at }}/health", timeout: 1m}]""".formatted(address)));

            verdict = "{\"passed\": false, \"violations\": [{\"message\": \"too big\"}]}";
            assertThatThrownBy(() -> unit.run(APPLY)).hasMessageContainingAll("refused the plan", "Violation: too big");
            verdict = "{}";
            assertThatThrownBy(() -> unit.run(APPLY)).hasMessageContainingAll("webhook", "passed");

            assertThat(cli.commands()).doesNotContain("apply");
            assertThat(payloads.get(0).get("spec.path").asString()).isEqualTo("app");
            assertThat(payloads.get(0).has("status.tfplan.planned_values")).isTrue();

            verdict = "{\"passed\": true}";
            assertThatThrownBy(() -> unit.run(APPLY)).hasMessageContainingAll("health check 'web'", "503");
            assertThat(cli.resources()).containsExactly("greeting");

            health = 204;
            assertThat(unit.run(APPLY).status()).isEqualTo(UnitStatus.UNCHANGED);
            assertThat(payloads).hasSize(3);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void tofuIsFoundWhereThereIsNoTerraformAndOnlyThePlanSkipsTheLock() throws IOException {
        Path arguments = root.resolve("arguments");
        Path tofu = cli.script(
                "only/tofu", "echo \"$*\" >> '%s'\nexec '%s' \"$@\"".formatted(arguments, Needs.program("tofu")));
        CliEngine engine = CliEngine.builder(root.resolve("engine"))
                .parentEnvironment(Map.of("PATH", String.valueOf(tofu.getParent())))
                .build();

        unitOf(TerraformManifestTest.controller("app", "path: app, plan: {lock: false}"), engine)
                .run(APPLY);

        assertThat(cli.resources()).containsExactly("greeting");
        assertThat(Files.readAllLines(arguments))
                .filteredOn(line -> line.contains("-lock=false"))
                .singleElement()
                .asString()
                .startsWith("plan ");
    }

    private Unit unitOf(Value object) {
        return unitOf(object, cli.engine().build());
    }

    private Unit unitOf(Value object, CliEngine engine) {
        return TerraformManifest.fromManifest(object).unit(engine, new ManifestLookup() {
            @Override
            public Source source(SourceReference reference) {
                return Source.of(cli.source);
            }

            @Override
            public Backend defaultBackend(TerraformManifest manifest) {
                return Backend.local(cli.state);
            }

            @Override
            public Optional<Map<String, Secret>> secret(String namespace, String name) {
                return Optional.of(Map.of("token", Secret.of("tok-3n\r\n"), "id_rsa", Secret.of("private-key")));
            }
        });
    }
}
