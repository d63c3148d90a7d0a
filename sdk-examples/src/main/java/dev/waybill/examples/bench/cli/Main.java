package dev.waybill.examples.bench.cli;

import static dev.waybill.examples.bench.Samples.median;

import dev.waybill.core.Source;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.CliUnit;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Times a first plan and apply, by {@code CliUnit} and by a shell script, in alternating order. The module needs no
 * provider and no network, so Terraform is as quick as it gets and the library's share as large. Its output is
 * sensitive, or the library would run one command fewer than the script.
 */
public final class Main {
    private static final UnitRequest APPLY = UnitRequest.apply(Approval.automatic());
    private static final String MODULE = """
            resource "terraform_data" "item" {
              count = 10
              input = "item-${count.index}"
            }
            output "items" {
              value     = terraform_data.item[*].output
              sensitive = true
            }
            """;
    private static final String SCRIPT = """
            set -e
            "$0" init -input=false -no-color
            "$0" plan -input=false -json -detailed-exitcode -out=tfplan || [ $? = 2 ]
            "$0" show -json tfplan
            "$0" apply -input=false -json tfplan
            "$0" output -json
            """;

    private Main() {}

    /** Takes {@code --smoke} for a single round. */
    public static void main(String[] args) throws Exception {
        boolean smoke = List.of(args).contains("--smoke");
        try (TempDirectory scratch = TempDirectory.create("waybill-example-")) {
            for (String program : List.of("terraform", "tofu")) {
                Path directory = scratch.path().resolve(program);
                Files.writeString(
                        Files.createDirectories(directory.resolve("source")).resolve("main.tf"), MODULE);
                compare(program, directory, smoke ? 0 : 5, smoke ? 1 : 25);
                countInits(program, directory, smoke ? 1 : 5);
            }
        }
    }

    private static void compare(String program, Path root, int warmUp, int rounds) throws Exception {
        List<Double> library = new ArrayList<>();
        List<Double> shell = new ArrayList<>();
        try (CliEngine engine =
                CliEngine.builder(root.resolve("engine")).binary(program).build()) {
            for (int round = 0; round < warmUp + rounds; round++) {
                CliUnit unit = unit(engine, root, "round" + round);
                Path directory = Files.createDirectory(root.resolve("shell" + round));
                Files.writeString(directory.resolve("main.tf"), MODULE);
                for (int turn = round; turn < round + 2; turn++) {
                    if (turn % 2 == 0) {
                        library.add(millis(() -> unit.run(APPLY).status().equals(UnitStatus.APPLIED)));
                    } else {
                        shell.add(millis(() -> runScript(program, directory)));
                    }
                }
            }
        }
        double ours = median(library.subList(warmUp, library.size()));
        double baseline = median(shell.subList(warmUp, shell.size()));
        System.out.printf(
                "%s plan and apply: CliUnit %.0f ms, shell script %.0f ms, ratio %.2f (median of %d)%n",
                program, ours, baseline, ours / baseline, rounds);
    }

    private static void countInits(String program, Path root, int reconciles) throws IOException {
        Path log = root.resolve("commands");
        Path spy = Files.writeString(
                root.resolve("spy"), "#!/bin/sh\necho \"$1\" >> '%s'\nexec %s \"$@\"\n".formatted(log, program));
        Files.setPosixFilePermissions(spy, PosixFilePermissions.fromString("rwx------"));
        try (CliEngine engine =
                CliEngine.builder(root.resolve("engine")).binary(spy.toString()).build()) {
            CliUnit unit = unit(engine, root, "steady");
            unit.run(APPLY);
            int first = Collections.frequency(Files.readAllLines(log), "init");
            Files.delete(log);
            for (int i = 0; i < reconciles; i++) {
                unit.run(APPLY);
            }
            System.out.printf(
                    "%s init runs: %d in %d unchanged reconciles, %d in the first%n",
                    program, Collections.frequency(Files.readAllLines(log), "init"), reconciles, first);
        }
    }

    private static CliUnit unit(CliEngine engine, Path root, String name) {
        return engine.unit(name, Source.of(root.resolve("source")))
                .backend(Backend.local(root.resolve(name + ".tfstate")))
                .build();
    }

    private static boolean runScript(String program, Path directory) throws IOException, InterruptedException {
        ProcessBuilder script = new ProcessBuilder("sh", "-c", SCRIPT, program)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile());
        script.environment().put("CHECKPOINT_DISABLE", "1");
        script.environment().put("TF_IN_AUTOMATION", "1");
        return script.start().waitFor() == 0;
    }

    private static double millis(Callable<Boolean> applies) throws Exception {
        long start = System.nanoTime();
        if (!applies.call()) {
            throw new IllegalStateException("A measured apply failed");
        }
        return (System.nanoTime() - start) / 1e6;
    }
}
