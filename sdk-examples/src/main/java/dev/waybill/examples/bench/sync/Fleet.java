package dev.waybill.examples.bench.sync;

import dev.waybill.core.Secret;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncStore;
import dev.waybill.tfe.sync.TfeSync;
import dev.waybill.tfe.sync.VariableSpec;
import dev.waybill.tfe.sync.WorkspaceAccessSpec;
import dev.waybill.tfe.sync.WorkspaceSpec;
import dev.waybill.tfe.teams.WorkspaceAccess;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Many typical workspaces: ten variables, two teams, two run triggers, a project and tags, all referred to by name. */
final class Fleet {
    static final String ORGANIZATION = "acme";
    static final String TOKEN = "benchmark-token";
    static final String PROJECT = "apps";
    static final List<String> TEAMS = List.of("developers", "operators");
    static final List<String> SOURCES = List.of("network", "dns");

    private Fleet() {}

    /** The measured process. Takes the server's address, the number of workspaces and the directory of their states. */
    public static void main(String[] args) throws InterruptedException, ExecutionException {
        try (TfeClient tfe = TfeClient.builder()
                .address(URI.create(args[0]))
                .token(Secret.of(TOKEN))
                .build()) {
            int changes = sync(tfe, Integer.parseInt(args[1]), Path.of(args[2]), 8);
            if (changes != 0) {
                throw new IllegalStateException("The workspaces were in sync, yet " + changes + " changes were made");
            }
        }
    }

    /** Returns the number of changes made. */
    static int sync(TfeClient tfe, int size, Path states, int threads) throws InterruptedException, ExecutionException {
        TfeSync sync = TfeSync.of(tfe);
        List<Callable<Integer>> jobs = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            WorkspaceSpec spec = spec("app-" + i);
            SyncStore store = SyncStore.file(states.resolve(spec.name() + ".json"));
            jobs.add(() -> sync.plan(spec, store).apply().changes().size());
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            int changes = 0;
            for (Future<Integer> job : pool.invokeAll(jobs)) {
                changes += job.get();
            }
            return changes;
        } finally {
            pool.shutdownNow();
        }
    }

    private static WorkspaceSpec spec(String name) {
        return WorkspaceSpec.builder(ORGANIZATION, name)
                .project(Ref.byName(PROJECT))
                .tags(List.of("managed", name))
                .terraformVariables(IntStream.range(0, 10)
                        .mapToObj(i -> i < 7
                                ? VariableSpec.of("setting_" + i, name)
                                : VariableSpec.sensitive("key_" + i, Secret.of(name)))
                        .toList())
                .teamAccess(TEAMS.stream()
                        .map(team -> WorkspaceAccessSpec.of(Ref.byName(team), WorkspaceAccess.WRITE))
                        .toList())
                .runTriggers(SOURCES.stream().map(Ref::byName).toList())
                .build();
    }
}
