package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static dev.waybill.terraform.CliFixture.DESTROY;
import static dev.waybill.terraform.CliFixture.HOLD;
import static dev.waybill.terraform.CliFixture.approving;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.testing.Needs;
import dev.waybill.testing.Seeds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Searches, with the real Terraform, for a crash, a rival or a lying wrapper after which a unit ends up wrong. */
class CliUnitHuntTest {
    @TempDir
    Path root;

    /** The seeds number the cases, so a wider search ends once it has tried them all. */
    static LongStream crashes() {
        return Seeds.upTo(1).limit(20);
    }

    static LongStream rivals() {
        return Seeds.upTo(1).limit(10);
    }

    /** Its resource is made again for each value, and notes each time in a journal. */
    private CliFixture journalled() {
        return new CliFixture(root.resolve("world"), "terraform")
                .write("main.tf", """
                variable "value" {}
                resource "terraform_data" "a" {
                  triggers_replace = var.value
                  provisioner "local-exec" { command = "echo ${var.value} >> %s" }
                }
                output "value" { value = var.value }
                """.formatted(root.resolve("world/journal")));
    }

    private List<String> journal() throws IOException {
        Path journal = root.resolve("world/journal");
        return Files.exists(journal) ? Files.readAllLines(journal) : List.of();
    }

    /** A wrapper copies the disk just before or after a command, which is what a crash there would leave. */
    @ParameterizedTest
    @MethodSource("crashes")
    void aRestartFromAnyCommandEndsAsAnUninterruptedRunDoes(long seed) throws IOException {
        CliFixture cli = journalled();
        List<String> commands = List.of("apply", "show", "plan", "init", "version");
        String command = commands.get((int) ((seed - 1) / 2 % commands.size()));
        boolean after = seed % 2 == 1;
        boolean reviewed = seed <= 10;
        boolean stateIsLost = after && command.equals("apply") && seed % 20 == 1;
        String copy = "[ $1 != %s ] || [ -d %s/image ] || cp -a %s %s/image".formatted(command, root, cli.root, root);
        Path wrapper = cli.script(
                "wrapper",
                "%s\n'%s' \"$@\"\ncode=$?\n%s\nexit $code"
                        .formatted(after ? "" : copy, Needs.program("terraform"), after ? copy : ""));
        CliUnit unit = cli.unit(cli.engine().binary(wrapper.toString()).build())
                .variable("value", "one")
                .build();
        UnitRequest request = reviewed ? approving(unit.run(HOLD)) : APPLY;
        unit.run(request);

        Disk.deleteTree(cli.root);
        Files.move(root.resolve("image"), cli.root);
        CliUnit restarted = cli.unit().variable("value", "one").build();

        if (stateIsLost) {
            // The backend was down, so Terraform left the only copy beside the module.
            Files.move(cli.state, cli.engineFile("init.json").resolveSibling("tree/errored.tfstate"));
            assertThatThrownBy(() -> restarted.run(request)).hasMessageContaining("state push");
            Files.move(cli.engineFile("errored.tfstate"), cli.state);
        }
        assertThat(restarted.run(request).outputs().get("value").text()).isEqualTo("one");
        assertThat(journal()).containsExactly("one");
        assertThat(restarted.pendingPlan()).isEmpty();
        assertThat(cli.files("engine")).noneMatch(file -> file.toString().matches(".*(tfplan|generated.*)"));
    }

    @EnabledOnOs(OS.LINUX)
    @ParameterizedTest
    @MethodSource("rivals")
    void rivalEnginesTakeTurnsAndOneThatGivesUpLeavesTheLockHeld(long seed) throws Exception {
        Random random = new Random(seed);
        CliFixture cli = journalled();
        Files.createSymbolicLink(cli.root.resolve("alias"), Files.createDirectory(cli.root.resolve("engine")));
        CliUnit first = cli.unit().variable("value", "first").build();
        CliUnit rival = cli.unit(cli.engine(seed % 2 == 0 ? "alias" : "engine").build())
                .variable("value", "second")
                .build();
        UnitRequest impatient = APPLY.withTimeout(Duration.ofMillis(1 + random.nextInt(80)));
        List<CompletableFuture<UnitResult>> queued = new ArrayList<>();

        UnitResult result = first.run(UnitRequest.apply(plan -> {
            assertThatThrownBy(() -> rival.run(impatient)).hasMessageContaining("still busy");
            assertThat(isLockedForOtherProcesses(cli.engineFile("lock"))).isTrue();
            queued.add(CompletableFuture.supplyAsync(() -> rival.run(APPLY)));
            return Decision.approve();
        }));

        assertThat(result.outputs().get("value").text()).isEqualTo("first");
        assertThat(queued.get(0).get().outputs().get("value").text()).isEqualTo("second");
        assertThat(journal()).containsExactly("first", "second");
    }

    private static boolean isLockedForOtherProcesses(Path file) {
        try {
            String lock = ".*POSIX +ADVISORY +WRITE .*:" + Files.getAttribute(file, "unix:ino") + " .*";
            Path table = Path.of("/proc/locks");
            return Files.readAllLines(table).stream().anyMatch(line -> line.matches(lock));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static LongStream lies() {
        return Seeds.upTo(3).limit(8);
    }

    /** The wrapper always exits with 0, whatever became of the command. */
    @ParameterizedTest
    @MethodSource("lies")
    void successIsReportedOnlyWhenTheStateBearsItOut(long seed) throws IOException {
        List<String> mishaps = List.of(
                "true",
                "[ $1 != apply ] || exit 0",
                "[ $1 != apply ] || export BROKEN=1",
                "[ $1 != plan ] || set -- \"$@\" -var=undeclared=1",
                "[ $1 != plan ] || exit 0",
                "[ $1 != show ] || exit 0",
                "[ $1 != init ] || exit 0",
                "[ $1 != apply ] || set -- apply -json missing.tfplan");
        String mishap = mishaps.get((int) ((seed - 1) % mishaps.size()));
        CliFixture cli = journalled();
        cli.write(
                "main.tf",
                CliFixture.read(cli.source.resolve("main.tf")).replace("\"echo", "\"test -z $BROKEN && echo"));
        Path wrapper = cli.script("wrapper", "%s\n'%s' \"$@\"\nexit 0".formatted(mishap, Needs.program("terraform")));
        CliUnit unit = cli.unit(cli.engine().binary(wrapper.toString()).build())
                .variable("value", "one")
                .build();

        if (mishap.equals("true")) {
            assertThat(unit.run(APPLY).status()).isEqualTo(UnitStatus.APPLIED);
            assertThat(unit.run(DESTROY).status()).isEqualTo(UnitStatus.APPLIED);
            assertThat(cli.resources()).isEmpty();
        } else {
            assertThatThrownBy(() -> unit.run(APPLY)).as(mishap).isInstanceOf(WaybillException.class);
            assertThat(journal()).isEmpty();
        }
    }
}
