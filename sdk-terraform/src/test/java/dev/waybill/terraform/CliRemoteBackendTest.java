package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.GREETER;
import static dev.waybill.terraform.CliFixture.HOLD;
import static dev.waybill.terraform.CliFixture.approving;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.testing.Kube;
import dev.waybill.testing.Needs;
import java.io.FileNotFoundException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** State and locks in the real Consul, S3 and Kubernetes servers. */
class CliRemoteBackendTest {
    @TempDir
    Path root;

    private final String key = "cli-" + UUID.randomUUID();

    private Backend backend(String type) {
        return switch (type) {
            case "consul" -> Backend.consul(Needs.service("CONSUL_HTTP_ADDR"), key);
            case "kubernetes" ->
                Backend.kubernetes("default", key + "x").with("config_path", Needs.service("KUBECONFIG"));
            default ->
                Backend.s3(Needs.service("WAYBILL_S3_BUCKET"), key, "us-east-1")
                        .with("endpoints", Map.of("s3", Needs.service("WAYBILL_S3_ENDPOINT")))
                        .with("access_key", Needs.service("AWS_ACCESS_KEY_ID"))
                        .with("secret_key", Secret.of(Needs.service("AWS_SECRET_ACCESS_KEY")))
                        .with("use_path_style", true)
                        .with("use_lockfile", true)
                        .with("skip_credentials_validation", true)
                        .with("skip_requesting_account_id", true)
                        .with("skip_metadata_api_check", true);
        };
    }

    @ParameterizedTest
    @CsvSource({
        "terraform, consul",
        "tofu, consul",
        "terraform, s3",
        "tofu, s3",
        "terraform, kubernetes",
        "tofu, kubernetes"
    })
    void anApprovalGivenElsewhereFitsAndTheStateCanBeCopiedOut(String tool, String type) {
        CliFixture cli = new CliFixture(root, tool).write("main.tf", GREETER);
        UnitResult held = cli.unit(cli.engine("elsewhere").build())
                .backend(backend(type))
                .workspace("blue")
                .build()
                .run(HOLD);

        UnitResult applied =
                cli.unit().backend(backend(type)).workspace("blue").build().run(approving(held));
        UnitResult copied =
                cli.unit().onBackendChange(BackendChange.COPY_STATE).build().run(APPLY);

        assertThat(applied.status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(copied.status()).isEqualTo(UnitStatus.UNCHANGED);
        assertThat(cli.resources()).containsExactly("greeting");
    }

    /** A remote backend may give a copy a lineage and a serial of its own. */
    @Test
    void eitherSideOfACopyServesUntilTheOtherHasChanged() {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", GREETER);
        CliUnit local = cli.unit().build();
        CliUnit remote = cli.unit()
                .backend(backend("consul"))
                .onBackendChange(BackendChange.COPY_STATE)
                .build();
        local.run(APPLY);
        assertThat(remote.run(APPLY).status()).isEqualTo(UnitStatus.UNCHANGED);

        cli.write("later.tf", "resource \"terraform_data\" \"later\" {}");
        assertThat(local.run(APPLY).plan().orElseThrow().summary().added()).isEqualTo(1);

        assertThatThrownBy(() -> remote.run(APPLY)).hasMessageContaining("an older copy of that state in a consul");
        Value memory = Json.parse(CliFixture.read(cli.engineFile("backend.json")));
        assertThat(List.of(memory.get("reached"), memory.get("leftBehind[0]")))
                .allSatisfy(version -> assertThat(version.asMap()).containsOnlyKeys("lineage", "serial"));
    }

    @ParameterizedTest
    @CsvSource({"tofu, s3", "terraform, kubernetes"})
    void anInterruptedApplyReleasesALockThatWouldOutliveIt(String tool, String type) {
        CliFixture cli = new CliFixture(root, tool).write("main.tf", GREETER + """
                resource "terraform_data" "slow" {
                  input = terraform_data.greeting.id
                  provisioner "local-exec" { command = "echo halfway; sleep 600" }
                }
                """);
        CliUnit unit = cli.unit().backend(backend(type)).build();
        UnitRequest interruptedHalfway = APPLY.withListener(event -> {
            if (event.message().endsWith(": halfway")) {
                Thread.currentThread().interrupt();
            }
        });

        assertThatThrownBy(() -> unit.run(interruptedHalfway)).hasMessageContaining("was interrupted");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(unit.run(UnitRequest.plan()).plan().orElseThrow().changes())
                .extracting(ResourceChange::address)
                .doesNotContain("terraform_data.greeting");
    }

    @ParameterizedTest
    @CsvSource({"terraform, s3", "tofu, kubernetes", "terraform, consul"})
    void aLockThatOutlivedItsRunnerIsDescribedAndOnlyItsIdForcesIt(String tool, String type) {
        CliFixture cli = new CliFixture(root, tool).write("main.tf", """
                resource "terraform_data" "crash" {
                  provisioner "local-exec" { command = "kill -9 $PPID" }
                }
                """);
        Clock anHourOn = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));
        CliUnit unit = cli.unit(cli.engine().clock(anHourOn).build())
                .backend(backend(type))
                .build();
        assertThatThrownBy(() -> unit.run(APPLY)).hasMessageContaining("exit code 137");
        cli.write("main.tf", GREETER);

        StateLockedException locked = catchThrowableOfType(StateLockedException.class, () -> unit.run(APPLY));

        StateLock lock = locked.lock();
        assertThat(lock.holder()).contains("@");
        assertThat(lock.operation()).isEqualTo("OperationTypeApply");
        assertThat(lock.age().orElseThrow()).isBetween(Duration.ofHours(1), Duration.ofHours(2));
        assertThat(locked).hasMessageContainingAll(lock.id(), lock.holder(), "for 1h");
        assertThatThrownBy(() -> unit.forceUnlock(UUID.randomUUID().toString()))
                .isInstanceOf(StateLockedException.class)
                .hasMessageContaining(lock.id());

        unit.forceUnlock(lock.id());
        if (type.equals("consul")) {
            // Consul grants the lock to nobody for another 15 seconds, so look at its keys instead.
            URI keys = URI.create("http://" + Needs.service("CONSUL_HTTP_ADDR") + "/v1/kv/" + key + "/.lock?keys");
            assertThatThrownBy(() -> keys.toURL().openStream().close()).isInstanceOf(FileNotFoundException.class);
            return;
        }
        unit.forceUnlock(lock.id());
        assertThat(unit.run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
    }

    @Test
    void aDeletedStateSecretIsMissedThoughTheBackendPutsAnEmptyOneInItsPlace() {
        Kube kube = new Kube();
        CliUnit unit = new CliFixture(root, "terraform")
                .write("main.tf", GREETER)
                .unit()
                .backend(backend("kubernetes").with("namespace", kube.namespace()))
                .build();
        unit.run(APPLY);

        kube.kubectl("", "delete", "secret", "tfstate-default-" + key + "x");

        assertThatThrownBy(() -> unit.run(APPLY)).hasMessageContaining("empty state");
    }
}
