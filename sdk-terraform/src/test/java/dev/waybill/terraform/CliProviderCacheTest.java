package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Disk;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses a mirror of archives, which Terraform unpacks into its cache just as it does downloads. */
class CliProviderCacheTest {
    private static final String MODULE = """
            terraform {
              required_providers { random = { source = "registry.terraform.io/hashicorp/random" } }
            }
            resource "random_id" "id" { byte_length = 4 }
            """;

    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void parallelUnitsShareOneCopyOfAProviderAndLaterOnesDownloadNothing(String tool) throws Exception {
        CliFixture cli = new CliFixture(root, tool).write("main.tf", MODULE);
        Path archive = packProvider();
        CliEngine engine = cli.engine().build();
        List<Callable<UnitResult>> units = IntStream.range(0, 4)
                .<Callable<UnitResult>>mapToObj(n -> () -> engine.unit("unit" + n, Source.of(cli.source))
                        .backend(Backend.local(root.resolve(n + ".tfstate")))
                        .cliConfig(mirrorConfig())
                        .build()
                        .run(APPLY))
                .toList();
        ExecutorService threads = Executors.newCachedThreadPool();

        for (Future<UnitResult> result : threads.invokeAll(units.subList(0, 3))) {
            assertThat(result.get().status()).isEqualTo(UnitStatus.APPLIED);
        }
        threads.shutdown();
        CliFixture.put(archive, "no longer an archive");

        assertThat(units.get(3).call().status()).isEqualTo(UnitStatus.APPLIED);
        assertThat(cli.files("engine"))
                .filteredOn(file -> file.getFileName().toString().startsWith("terraform-provider-random"))
                .singleElement()
                .matches(file -> file.startsWith(root.resolve("engine/providers")));

        cli.commands();
        cli.write("unit.yaml", "kind: Terraform");
        assertThat(units.get(3).call().status()).isEqualTo(UnitStatus.UNCHANGED);
        assertThat(cli.commands()).doesNotContain("init");
    }

    @Test
    void aLockFileThatKnowsOnlyTheArchiveIsStillCheckedAndALostCacheIsRefilled() throws IOException {
        CliFixture cli = new CliFixture(root, "terraform").write("main.tf", MODULE);
        Path archive = packProvider();
        CliUnit unit = cli.unit().cliConfig(mirrorConfig()).build();
        unit.run(APPLY);

        Disk.deleteTree(root.resolve("engine/providers"));
        assertThatThrownBy(() -> unit.run(APPLY)).hasMessageContaining("random");
        assertThat(unit.run(APPLY).status()).isEqualTo(UnitStatus.UNCHANGED);

        String lock = CliFixture.read(cli.engineFile(".terraform.lock.hcl"));
        cli.write(".terraform.lock.hcl", lock.replaceAll("h1:[^\"]*", "zh:" + Digests.sha256Hex(archive)));
        assertThat(unit.run(APPLY).status()).isEqualTo(UnitStatus.UNCHANGED);

        cli.write(".terraform.lock.hcl", lock.replaceAll("h1:[^\"]*", "zh:" + Digests.sha256Hex("another archive")));
        assertThatThrownBy(() -> unit.run(APPLY)).hasMessageContaining("checksums");
    }

    private Secret mirrorConfig() {
        return Secret.of(
                "provider_installation {\n filesystem_mirror { path = \"%s\" }\n}".formatted(root.resolve("mirror")));
    }

    private Path packProvider() throws IOException {
        Path unpacked = Needs.providerMirror().resolve("registry.terraform.io/hashicorp/random");
        Path provider;
        try (Stream<Path> files = Files.walk(unpacked, FileVisitOption.FOLLOW_LINKS)) {
            provider = files.filter(file -> file.getFileName().toString().startsWith("terraform-provider-"))
                    .findFirst()
                    .orElseThrow();
        }
        Path versionAndPlatform = unpacked.relativize(provider.getParent());
        Path archive = Files.createDirectories(root.resolve("mirror/registry.terraform.io/hashicorp/random"))
                .resolve("terraform-provider-random_"
                        + versionAndPlatform.toString().replace('/', '_') + ".zip");
        String launcher = "#!/bin/sh\nexec '" + provider + "'\n"; // Far quicker to pack than the provider itself.
        try (FileSystem zip =
                FileSystems.newFileSystem(archive, Map.of("create", true, "enablePosixFileAttributes", true))) {
            Path entry = Files.writeString(zip.getPath(provider.getFileName().toString()), launcher);
            Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        return archive;
    }
}
