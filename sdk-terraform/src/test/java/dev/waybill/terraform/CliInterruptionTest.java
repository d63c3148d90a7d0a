package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Source;
import dev.waybill.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliInterruptionTest {
    @TempDir
    Path root;

    /** One resource that completes, then one whose provisioner and its child never end. */
    private CliFixture hanging(String tool) {
        return new CliFixture(root, tool).write("main.tf", """
                resource "terraform_data" "first" {}
                resource "terraform_data" "second" {
                  input = terraform_data.first.id
                  provisioner "local-exec" {
                    command = "cd %s; [ -e pids ] && exit; sleep 600 >/dev/null 2>&1 & echo $PPID $$ $! > new; mv new pids; wait"
                  }
                }
                """.formatted(root));
    }

    private boolean isHalfway() {
        return Files.exists(root.resolve("pids"));
    }

    private List<ProcessHandle> survivors() {
        return Stream.of(CliFixture.read(root.resolve("pids")).strip().split(" ", -1))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .filter(process -> process.info().command().isPresent())
                .toList();
    }

    private void assertNothingLostOrLeft(CliFixture cli) throws Exception {
        await(() -> survivors().isEmpty());
        assertThat(cli.resources()).contains("first");
        assertThat(cli.files("state")).noneMatch(file -> file.toString().endsWith(".lock.info"));
        assertThat(cli.files("engine")).noneMatch(file -> file.toString().contains("generated"));
        assertThat(cli.unit().build().run(APPLY).plan().orElseThrow().changes())
                .extracting(ResourceChange::address)
                .containsExactly("terraform_data.second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void anInterruptedApplyLosesNoResourceAndLeavesNoLockOrProcess(String tool) throws Exception {
        CliFixture cli = hanging(tool);
        FutureTask<Boolean> flagIsSet = new FutureTask<>(() -> {
            assertThatThrownBy(() -> cli.unit().build().run(APPLY)).hasMessageContaining("was interrupted");
            return Thread.interrupted();
        });
        Thread thread = new Thread(flagIsSet);
        thread.start();
        await(this::isHalfway);

        thread.interrupt();

        assertThat(flagIsSet.get()).isTrue();
        assertNothingLostOrLeft(cli);
    }

    @Test
    void soDoesOneBehindAWrapperThatPassesNoSignalOn() throws Exception {
        CliFixture cli = hanging("terraform");
        Path wrapper = cli.script(
                "wrapper",
                "'%s' \"$@\" | while read -r line; do printf '%%s\\n' \"$line\"; done"
                        .formatted(Needs.program("terraform")));
        CliUnit unit = cli.unit(cli.engine().binary(wrapper.toString()).build()).build();
        FutureTask<UnitResult> apply = new FutureTask<>(() -> unit.run(APPLY));
        Thread thread = new Thread(apply);
        thread.start();
        await(this::isHalfway);

        thread.interrupt();

        assertThatThrownBy(apply::get).hasMessageContaining("was interrupted");
        assertNothingLostOrLeft(cli);
    }

    @Test
    void soDoesTheDeadline() throws Exception {
        CliFixture cli = hanging("terraform");
        Clock jumpsHalfway = new Clock() {
            @Override
            public Instant instant() {
                return Instant.EPOCH.plus(Duration.ofHours(isHalfway() ? 2 : 0));
            }

            @Override
            public ZoneId getZone() {
                return ZoneOffset.UTC;
            }

            @Override
            public Clock withZone(ZoneId zone) {
                return this;
            }
        };

        assertThatThrownBy(() -> cli.unit(cli.engine().clock(jumpsHalfway).build())
                        .build()
                        .run(APPLY))
                .hasMessageContaining("timeout of 1h");

        assertNothingLostOrLeft(cli);
    }

    @Test
    void soDoesClosingTheEngineAndMeanwhileOthersAreToldOfTheLock() throws Exception {
        CliFixture cli = hanging("terraform");
        CliEngine engine = cli.engine().build();
        CompletableFuture<UnitResult> apply =
                CompletableFuture.supplyAsync(() -> cli.unit(engine).build().run(APPLY));
        await(this::isHalfway);
        assertThatThrownBy(() -> cli.unit(cli.engine("rival").build()).build().run(APPLY))
                .isInstanceOf(StateLockedException.class);

        engine.close();

        assertThat(cli.resources()).contains("first");
        assertThatThrownBy(apply::join).hasMessageContaining("engine closed");
        assertThatThrownBy(() -> cli.unit(engine).build().outputs()).hasMessageContaining("closed");
        assertNothingLostOrLeft(cli);
    }

    @Test
    void soDoesShuttingDownTheJvm() throws Exception {
        CliFixture cli = hanging("tofu");
        Process jvm = startJvm(cli, "tofu");

        jvm.destroy();
        jvm.waitFor();

        assertNothingLostOrLeft(cli);
    }

    @Test
    void aChildThatWasSignalledAlongWithTheJvmGetsNoSecondSignal() throws Exception {
        CliFixture cli = hanging("terraform");
        Path slow = cli.script("slow", """
                [ $1 = version ] && exec echo Terraform v1.9.0
                cd %s
                trap 'printf "%%s\\n" "$ack"; echo TERM >> signals; left=${left:-40}' TERM
                ack='{"@level":"info","@message":"\\nInterrupt received.\\nPlease wait"}'
                echo $$ > new; mv new pids
                while [ "$left" != 0 ]; do sleep 0.05; left=${left:+$((left - 1))}; done
                """.formatted(root));
        Process jvm = startJvm(cli, slow.toString());

        survivors().get(0).destroy();
        await(() -> Files.exists(root.resolve("signals")));
        jvm.destroy();
        jvm.waitFor();

        assertThat(root.resolve("signals")).hasContent("TERM");
        assertThat(survivors()).isEmpty();
    }

    @Test
    void aTerraformOrphanedByAKilledJvmKeepsItsDirectoryAndCanStillSaveItsState() throws Exception {
        CliFixture cli = hanging("terraform");
        startJvm(cli, "terraform").destroyForcibly().waitFor();
        List<ProcessHandle> orphans = survivors();

        try {
            assertThatThrownBy(() -> cli.unit().build().run(APPLY))
                    .hasMessageContaining("as process " + orphans.get(0).pid());
        } finally {
            orphans.get(2).destroy();
        }

        await(() -> survivors().isEmpty());
        assertThat(cli.unit().build().run(APPLY).status()).isEqualTo(UnitStatus.UNCHANGED);
    }

    @Test
    void repeatedInterruptsSendOneSignalAndOnlyTheGracePeriodsEndKills() throws Exception {
        CliFixture cli = hanging("terraform");
        Path deaf = cli.script("deaf", """
                [ $1 = version ] && exec echo Terraform v1.9.0
                cd %s; trap 'echo TERM >> signals' TERM; echo $$ > new; mv new pids
                while :; do sleep 0.05; done
                """.formatted(root));
        CliUnit unit = cli.unit(cli.engine()
                        .binary(deaf.toString())
                        .gracePeriod(Duration.ofSeconds(3))
                        .build())
                .build();
        FutureTask<UnitResult> apply = new FutureTask<>(() -> unit.run(APPLY));
        Thread thread = new Thread(apply);
        thread.start();
        await(this::isHalfway);

        await(() -> {
            thread.interrupt();
            return apply.isDone();
        });

        assertThatThrownBy(apply::get).hasMessageContaining("was killed");
        assertThat(root.resolve("signals")).hasContent("TERM");
        await(() -> survivors().isEmpty());
    }

    private Process startJvm(CliFixture cli, String tool) throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Applier.class.getName(),
                        root.resolve("engine").toString(),
                        tool,
                        cli.source.toString(),
                        cli.state.toString())
                .redirectErrorStream(true)
                .redirectOutput(root.resolve("jvm.log").toFile())
                .start();
        await(() -> isHalfway() || !jvm.isAlive());
        assertThat(jvm.isAlive()).as(CliFixture.read(root.resolve("jvm.log"))).isTrue();
        return jvm;
    }

    /** A service that is in the middle of an apply. */
    static final class Applier {
        private Applier() {}

        public static void main(String[] args) {
            CliEngine.builder(Path.of(args[0]))
                    .binary(args[1])
                    .build()
                    .unit("main", Source.of(Path.of(args[2])))
                    .backend(Backend.local(Path.of(args[3])))
                    .build()
                    .run(UnitRequest.apply(Approval.automatic()));
        }
    }
}
