package dev.waybill.gitstate;

import static dev.waybill.gitstate.GitCli.git;
import static dev.waybill.gitstate.Samples.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.testkit.GitCommit;
import dev.waybill.testkit.GitFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessContentionTest extends StoreFixture {
    private final List<WriterProcess> processes = new ArrayList<>();

    @TempDir
    Path temporary;

    private WriterProcess start() throws IOException {
        WriterProcess process = new WriterProcess(remote.httpUrl(), temporary);
        processes.add(process);
        return process;
    }

    @AfterEach
    void stopProcesses() {
        processes.forEach(WriterProcess::close);
    }

    @Test
    void fourProcessesOfSixteenThreadsAndTheGitCliLoseNothing(@TempDir Path clone) throws Exception {
        String start = remote.commit("Start", "README.md", "hello");
        git(clone, "clone", "--branch=main", remote.httpUrl(), ".");
        for (int i = 0; i < 4; i++) {
            start().send("churn p" + i + " 16");
        }
        CompletableFuture<List<String>> reported = CompletableFuture.supplyAsync(() -> processes.stream()
                .flatMap(process -> Stream.of(process.answer().split(" ")))
                .toList());
        List<String> byHand = new ArrayList<>();
        while (!reported.isDone() || byHand.isEmpty()) {
            commitByHand(clone, "mobile/by-hand-" + byHand.size() + ".tf").ifPresent(byHand::add);
        }

        assertThat(reported.join()).hasSize(4 * 16 * 4).doesNotHaveDuplicates();
        assertThat(remote.commits())
                .extracting(GitCommit::id)
                .containsExactlyInAnyOrderElementsOf(Stream.of(List.of(start), byHand, reported.join())
                        .flatMap(List::stream)
                        .toList());
        List<String> expected = new ArrayList<>(Collections.nCopies(byHand.size(), "by hand"));
        expected.add("hello");
        IntStream.range(0, 64)
                .mapToObj(i -> "p" + i / 16 + "-" + i % 16)
                .forEach(name -> expected.addAll(List.of(name + " main", name + " more")));
        assertThat(content().values().stream().flatMap(text -> Stream.of(text.split("\n---\n"))))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(store.placements())
                .hasSize(64)
                .allMatch(placement -> placement
                        .destination()
                        .equals(WriterProcess.team(Integer.parseInt(
                                placement.work().resource().orElseThrow().substring("p0-".length())))));
        assertThat(tree(remote).keySet())
                .filteredOn(path -> path.contains(".kratix/"))
                .hasSize(32);
        assertThat(store.drift()).isEmpty();
        GitCli.assertSound(remote.directory());

        for (WriterProcess process : processes) {
            assertThat(process.finish()).isZero();
            assertThat(process.answer()).isNull();
        }
        assertThat(temporary).isEmptyDirectory();
    }

    /** Empty if the push lost its race. */
    private static Optional<String> commitByHand(Path clone, String path) throws IOException, InterruptedException {
        git(clone, "fetch");
        git(clone, "reset", "--hard", "origin/main");
        Files.createDirectories(clone.resolve(path).getParent());
        Files.writeString(clone.resolve(path), "by hand");
        git(clone, "add", path);
        git(clone, "commit", "-m", "By hand");
        Optional<String> commit = GitCli.attempt(clone, "push").status() == 0
                ? Optional.of(git(clone, "rev-parse", "HEAD"))
                : Optional.empty();
        Thread.sleep(200);
        return commit;
    }

    @Test
    void ofTwoProcessesRacingOnOneRequestOrOneFileNameExactlyOneWins() throws IOException {
        WriterProcess slow = start();

        assertThat(race(slow, "deliver assets mobile assets.tf slow", "deliver assets web assets.tf quick"))
                .isEqualTo("misplaced");
        assertThat(race(slow, "deliver logs mobile main.tf slow", "deliver site mobile main.tf quick"))
                .isEqualTo("not-owner");
        assertThat(race(slow, "deliver app mobile app.tf same", "deliver app mobile app.tf same"))
                .isEqualTo(head());

        assertThat(content())
                .isEqualTo(Map.of("web/assets.tf", "quick", "mobile/main.tf", "quick", "mobile/app.tf", "same"));
        assertThat(remote.commits()).hasSize(3);
    }

    /** This process wins. Both decide on the same tip, and the first push to arrive is the second to be looked at. */
    private String race(WriterProcess loser, String losing, String winning) throws IOException {
        try (GitFaults.Stall stall = remote.faults().stallNextPush()) {
            loser.send(losing);
            stall.awaitReached();
            assertThat(WriterProcess.run(dispatcher, winning.split(" ", -1))).isEqualTo(head());
        }
        return loser.answer();
    }
}
