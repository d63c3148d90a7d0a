package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitSource;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitRemote;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;

/** The program behind {@link LimitsTest}. It passes each limit at its default, and prints the refusals as JSON. */
final class PastTheLimits {
    private static final int MIB = 1 << 20;

    private final Path scratch;
    private final Map<String, String> refusals = new TreeMap<>();

    private PastTheLimits(Path scratch) {
        this.scratch = scratch;
    }

    public static void main(String[] arguments) throws IOException {
        PastTheLimits program = new PastTheLimits(Path.of(arguments[0]));
        program.documents();
        program.fileSets();
        program.apiResponses();
        program.gitTrees();
        program.gitPaths();
        Files.writeString(Path.of(arguments[1]), Value.of(program.refusals).toJson());
    }

    private void documents() throws IOException {
        Yaml yaml = Yaml.standard();
        Path huge = sparseFile(scratch.resolve("huge.yaml"), 1024L * MIB);
        pass("YAML bytes", () -> yaml.read(huge));
        pass("YAML depth", () -> yaml.parse("[".repeat(100_000), "deep.yaml"));
        pass("YAML nodes", () -> yaml.parse("[" + "1, ".repeat(1_000_000) + "]", "long.yaml"));
        pass("YAML nodes after aliases", () -> yaml.parse(tenfoldAliases("x"), "aliases.yaml"));
        pass("YAML bytes after aliases", () -> yaml.parse(tenfoldAliases("x".repeat(10_000)), "aliases.yaml"));
        pass("JSON depth", () -> Json.parse("[".repeat(100_000), "deep.json"));
    }

    /** A few lines that stand for a billion copies of the scalar. */
    private static String tenfoldAliases(String scalar) {
        StringBuilder text = new StringBuilder("a0: &a0 " + scalar + "\n");
        for (int level = 1; level <= 9; level++) {
            text.append("a%1$d: &a%1$d [%2$s]\n".formatted(level, ("*a" + (level - 1) + ", ").repeat(10)));
        }
        return text.toString();
    }

    private void fileSets() throws IOException {
        pass("FileSet files", () -> {
            FileSet.Builder files = FileSet.builder();
            IntStream.rangeClosed(0, 100_000).forEach(number -> files.add("f" + number, ""));
        });
        Path directory = Files.createDirectory(scratch.resolve("output"));
        sparseFile(directory.resolve("dump.bin"), 256L * MIB + 1);
        pass("FileSet bytes", () -> FileSet.read(directory));
    }

    private void apiResponses() throws IOException {
        for (long announced : List.of(1024L * MIB, 0L)) {
            try (LoopbackServer server = new LoopbackServer(exchange -> {
                        exchange.sendResponseHeaders(200, announced);
                        exchange.getResponseBody().write("{\"data\": \"".getBytes(UTF_8));
                        byte[] filler = "x".repeat(MIB / 16).getBytes(UTF_8);
                        for (int sent = 0; sent < 16_000; sent++) {
                            exchange.getResponseBody().write(filler);
                        }
                    });
                    TfeClient tfe = TfeClient.builder()
                            .address(server.address())
                            .token(Secret.of("any"))
                            .build()) {
                pass(announced == 0 ? "API response of unknown length" : "API response", tfe.users()::readCurrent);
            }
        }
    }

    /** Git stores a repeated tree or file once, so a tiny repository can check out as a huge one. */
    private void gitTrees() throws IOException {
        try (GitRemote remote = GitRemote.create();
                Repository repository = new FileRepositoryBuilder()
                        .setGitDir(remote.directory().toFile())
                        .build();
                ObjectInserter objects = repository.newObjectInserter()) {
            for (int levels : List.of(9, 3)) {
                ObjectId top = objects.insert(Constants.OBJ_BLOB, new byte[levels == 3 ? MIB : 0]);
                for (int level = 0; level < levels; level++) {
                    TreeFormatter tree = new TreeFormatter();
                    for (int entry = 0; entry < 10; entry++) {
                        tree.append("e" + entry, level == 0 ? FileMode.REGULAR_FILE : FileMode.TREE, top);
                    }
                    top = objects.insert(tree);
                }
                CommitBuilder commit = new CommitBuilder();
                commit.setTreeId(top);
                commit.setAuthor(new PersonIdent("Test", "test@example.com"));
                commit.setCommitter(commit.getAuthor());
                remote.setBranch("main", objects.insert(commit).name());
                Path target = Files.createTempDirectory(scratch, "checkout");
                GitSource source =
                        GitSource.builder(remote.httpUrl()).branch("main").build();
                pass(
                        levels == 3 ? "GitSource bytes" : "GitSource files",
                        () -> source.checkOut(Source.Target.of(target)));
                assertThat(target).isEmptyDirectory();
            }
        }
    }

    private void gitPaths() {
        try (GitRemote remote = GitRemote.create();
                GitStateStore store = GitStateStore.builder(remote.httpUrl()).build()) {
            Dispatcher dispatcher = Dispatcher.builder()
                    .scheduler(
                            Scheduler.of(List.of(Destination.builder("mobile").build())))
                    .store(store)
                    .build();
            Map.of(
                            "stored path's levels", "d/".repeat(100) + "f",
                            "stored path's bytes", ("d".repeat(199) + "/").repeat(15) + "f",
                            "stored name's bytes", "f".repeat(256))
                    .forEach((limit, path) -> pass(
                            limit,
                            () -> dispatcher.deliver(Work.builder()
                                    .promise("s3")
                                    .pipeline("configure")
                                    .resource("default", "assets")
                                    .files(FileSet.builder().add(path, "").build())
                                    .build())));
            assertThat(remote.head()).isEmpty();
        }
    }

    private void pass(String limit, Runnable action) {
        try {
            action.run();
            refusals.put(limit, "accepted");
        } catch (WaybillException refusal) {
            refusals.put(limit, String.valueOf(refusal.getMessage()));
        }
    }

    private static Path sparseFile(Path path, long length) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(length);
        }
        return path;
    }
}
