package dev.waybill.gitstate.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.eclipse.jgit.internal.storage.dfs.DfsRepositoryDescription;
import org.eclipse.jgit.internal.storage.dfs.InMemoryRepository;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.TreeFormatter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trees are built by hand here, because Git refuses to make most of them. */
class CheckoutTest {
    private static final Checkout.Rules RULES = new Checkout.Rules(1000, 1000, false);

    @TempDir
    Path surroundings;

    private Path target;
    private Repository repository;
    private ObjectInserter inserter;

    @BeforeEach
    void open() throws IOException {
        target = Files.createDirectories(surroundings.resolve("a/b/target"));
        repository = new InMemoryRepository(new DfsRepositoryDescription());
        inserter = repository.newObjectInserter();
    }

    @AfterEach
    void nothingWasWrittenOutside() throws IOException {
        inserter.close();
        repository.close();
        try (Stream<Path> paths = Files.walk(surroundings)) {
            assertThat(paths.filter(path -> !path.startsWith(target) && !target.startsWith(path)))
                    .isEmpty();
        }
    }

    @Test
    void keepsExecutablesAndInnerLinksAndLeavesOutTerraformsCache() throws IOException {
        write(
                RULES,
                directory(".terraform", file("terraform.tfstate")),
                new Entry("run.sh", FileMode.EXECUTABLE_FILE, blob("#!/bin/sh")),
                directory("stage", link("versions.tf", "../versions.tf")),
                file("versions.tf"));

        assertThat(target.resolve("run.sh")).isExecutable();
        assertThat(Files.isExecutable(target.resolve("versions.tf"))).isFalse();
        assertThat(target.resolve("stage/versions.tf")).isSymbolicLink().hasContent("content");
        assertThat(target.resolve(".terraform")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", ".git", ".GIT", "..\\.."})
    void refusesAnUnsafeNameBeforeWritingAnything(String name) {
        assertRefused("file path", () -> write(RULES, file("!first"), directory(name, file("escaped"))));
        assertThat(target).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../sibling", "absent", "link", "nul\0"})
    void refusesAndRemovesALinkThatLeadsOutsideOrNowhere(String destination) {
        assertRefused("leads nowhere or out", () -> write(RULES, link("link", destination)));
        assertThat(target).isEmptyDirectory();
    }

    @Test
    void refusesAnAbsoluteLinkAndOneThatEscapesThroughAnother() {
        assertRefused("leads nowhere or out", () -> write(RULES, link("link", surroundings.toString())));
        assertRefused("leads nowhere or out", () -> write(RULES, link("here", "."), link("link", "here/..")));
    }

    @Test
    void neverWritesThroughALinkThatSharesADirectorysName() {
        assertRefused("share the path", () -> write(RULES, link("x", ".."), directory("x", file("escaped"))));
        assertRefused("share the path", () -> write(RULES, link("y", ".."), directory("y", link("escaped", "."))));
    }

    @Test
    void refusesATreeThatExpandsPastTheLimits() throws IOException {
        Entry level = directory("a");
        for (int depth = 0; depth < 40; depth++) {
            level = directory("a", level, new Entry("b", FileMode.TREE, level.id()));
        }
        Entry trillionDirectories = level;

        assertRefused("raise maxFiles", () -> write(RULES, trillionDirectories));
        assertRefused("raise maxBytes", () -> write(new Checkout.Rules(10, 13, false), file("a"), file("b")));
        assertThat(target).isEmptyDirectory();
    }

    @Test
    void leavesOutASubmoduleOnlyWhenAsked() throws IOException {
        Entry submodule = new Entry("vendor", FileMode.GITLINK, ObjectId.fromString("1".repeat(40)));

        assertRefused("is a submodule", () -> write(RULES, file("main.tf"), submodule));
        write(new Checkout.Rules(10, 100, true), file("main.tf"), submodule);

        assertThat(target.toFile().list()).containsExactly("main.tf");
    }

    @Test
    void aListenerHearsOfEachUnusableEntryAndTheRestIsWritten() throws IOException {
        List<String> unusable = new ArrayList<>();

        write(
                RULES,
                Source.Target.of(target).withUnusableListener((path, problem) -> unusable.add(path)),
                file("a\\b"),
                link("alias", "main.tf"),
                link("back", "up/" + target.getFileName() + "/main.tf"),
                link("broken", "nowhere"),
                file("main.tf"),
                link("up", ".."),
                new Entry("vendor", FileMode.GITLINK, ObjectId.fromString("1".repeat(40))));

        assertThat(unusable).containsExactlyInAnyOrder("a\\b", "back", "broken", "up", "vendor");
        assertThat(target.toFile().list()).containsExactlyInAnyOrder("alias", "main.tf");
    }

    private static void assertRefused(String words, ThrowingCallable checkout) {
        assertThatThrownBy(checkout).isInstanceOf(InvalidInputException.class).hasMessageContaining(words);
    }

    private void write(Checkout.Rules rules, Entry... entries) throws IOException {
        write(rules, Source.Target.of(target), entries);
    }

    private void write(Checkout.Rules rules, Source.Target to, Entry... entries) throws IOException {
        ObjectId tree = directory("root", entries).id();
        inserter.flush();
        try (ObjectReader reader = repository.newObjectReader()) {
            new Checkout(reader, files -> {}, "the test tree", rules, to).write(tree, ".");
        }
    }

    private Entry file(String name) throws IOException {
        return new Entry(name, FileMode.REGULAR_FILE, blob("content"));
    }

    private Entry link(String name, String destination) throws IOException {
        return new Entry(name, FileMode.SYMLINK, blob(destination));
    }

    private Entry directory(String name, Entry... entries) throws IOException {
        TreeFormatter tree = new TreeFormatter();
        for (Entry entry : entries) {
            tree.append(entry.name(), entry.mode(), entry.id());
        }
        return new Entry(name, FileMode.TREE, inserter.insert(tree));
    }

    private ObjectId blob(String text) throws IOException {
        return inserter.insert(Constants.OBJ_BLOB, text.getBytes(UTF_8));
    }

    private record Entry(String name, FileMode mode, ObjectId id) {}
}
