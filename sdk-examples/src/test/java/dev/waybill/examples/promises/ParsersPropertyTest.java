package dev.waybill.examples.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.GitHubApp;
import dev.waybill.scheduling.WorkId;
import dev.waybill.terraform.Backend;
import dev.waybill.tfe.sync.SyncState;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Seeded properties of the small parsers. The large ones have theirs in their own modules. */
class ParsersPropertyTest {
    private static final int ROUNDS = 3000;

    private final Random random = new Random(1);

    @Test
    void cleaningASlashPathKeepsWhereItLeads() {
        for (int round = 0; round < ROUNDS; round++) {
            String path = text("a", "b.c", "..", ".", "/", "/", "../");
            Path base = Path.of("/").resolve("deep/".repeat(12));
            String cleaned = SlashPaths.clean(path);

            assertThat(base.resolve(cleaned).normalize())
                    .as(path)
                    .isEqualTo(base.resolve(path).normalize());
            assertThat(cleaned).as(path).doesNotContain("//", "/./", "/a/../");
            assertThat(SlashPaths.clean(cleaned)).isEqualTo(cleaned);
        }
    }

    @Test
    void anAcceptedFilePathStaysInsideItsDirectoryAndOutOfGit() {
        readsOrRefuses(() -> text("a", "/", "/", "..", ".", ".git", ".GIT", "\\", " ", "é"), path -> {
            String kept = FileSet.builder().add(path, "").build().paths().get(0);

            assertThat(kept.toLowerCase(Locale.ROOT).split("/", -1)).doesNotContain("", ".", "..", ".git");
        });
    }

    @Test
    void whatIsSetAtAnAcceptedValuePathIsFoundThere() {
        readsOrRefuses(
                () -> text("a", "b", ".", "[", "]", "\"", "\\", "[\"a.b\"]", "[0]", "99999999999", "-"), path -> {
                    Value built = Value.emptyMap().with(path, "here");

                    assertThat(built.find(path)).as(path).contains(Value.of("here"));
                });
    }

    @Test
    void anAcceptedDurationSurvivesPrinting() {
        readsOrRefuses(
                () -> text("1", "0", "99999999999", ".", "-", "+", "h", "m", "s", "µs", "ns", "e", " "), text -> {
                    Duration duration = GoDuration.parse(text);

                    assertThat(GoDuration.parse(GoDuration.format(duration)))
                            .as(text)
                            .isEqualTo(duration);
                });
    }

    @Test
    void anAcceptedWorkIdPrintsAsItWasWritten() {
        String dryRun = WorkId.staticDependencies("a").asDryRun().toString().substring(1);
        readsOrRefuses(
                () -> text("a", "b1", "a/b", "/", "-", ".", "A", dryRun),
                text -> assertThat(WorkId.parse(text)).hasToString(text));
    }

    @Test
    void anyBackendTextIsKeptOrRefused() {
        readsOrRefuses(
                () -> text("backend \"s3\" {", "cloud {", "terraform {", "}", "#", "/*", "*/", "\r\n", "\uFEFF", " "),
                text -> assertThat(Backend.custom(text).text()).containsAnyOf("backend \"s3\" {", "cloud {"));
    }

    @Test
    void anyCommitMessageTemplateIsAcceptedOnlyIfItsVariablesAreKnown() {
        readsOrRefuses(() -> text("{name}", "{other}", "{", "}", "$1", "\\", " ", "\n"), template -> {
            DeliveryOptions.builder().commitMessage(template).build();

            assertThat(template).isNotBlank().doesNotContain("{other}");
        });
    }

    @Test
    void aDamagedPrivateKeyIsReadOrRefused() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
        seeded.setSeed(1);
        generator.initialize(1024, seeded);
        String body = Base64.getMimeEncoder()
                .encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
        Supplier<String> pem = () -> {
            String label = random.nextBoolean() ? "PRIVATE KEY" : "RSA PRIVATE KEY";
            return damaged("-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted(label, body));
        };
        readsOrRefuses(
                pem,
                text -> GitHubApp.builder()
                        .appId("1")
                        .installationId("2")
                        .privateKey(Secret.of(text))
                        .build());
    }

    @Test
    void aDamagedSyncStateIsRefusedOrSurvivesSaving() {
        String sample = Samples.json("sync-state-1/workspace.json").toJson();
        readsOrRefuses(() -> damaged(sample), text -> {
            SyncState state = SyncState.parse(text);

            assertThat(SyncState.parse(state.toJson())).isEqualTo(state);
        });
    }

    /** Both outcomes must occur, and nothing else may be thrown. */
    private static void readsOrRefuses(Supplier<String> inputs, Consumer<String> reader) {
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String input = inputs.get();
            try {
                reader.accept(input);
            } catch (InvalidInputException refusal) {
                refused++;
            } catch (RuntimeException crash) {
                throw new AssertionError("Crashed on " + Value.of(input), crash);
            }
        }
        assertThat(refused).isStrictlyBetween(0, ROUNDS);
    }

    private String text(String... parts) {
        return random.ints(random.nextInt(7), 0, parts.length)
                .mapToObj(index -> parts[index])
                .collect(Collectors.joining());
    }

    private String damaged(String text) {
        int from = random.nextInt(text.length());
        int to = Math.min(text.length(), from + random.nextInt(5));
        return text.substring(0, from) + text("A", "0", "\"", "=", "\n", "}") + text.substring(to);
    }
}
