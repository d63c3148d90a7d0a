package dev.waybill.examples.bench.sync;

import dev.waybill.core.Value;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.SyncStore;
import dev.waybill.tfe.sync.TfeSync;
import dev.waybill.tfe.sync.WorkspaceSpec;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts the requests of an hour's resyncs in rotation, in the fake server's virtual time. */
final class InRotation {
    private static final Duration PERIOD = Duration.ofHours(1);
    private static final int RESYNCS = 12;

    private InRotation() {}

    static void report(int size) {
        System.out.printf("Resyncing %,d workspaces %d times in an hour, in rotation%n", size, RESYNCS);
        System.out.printf("  requests a workspace     %8.2f%n", requestsEach(size));
    }

    /** A manifest has all five of its lists read even if they are empty, so members would only slow the setting up. */
    private static WorkspaceSpec manifest(String name) {
        return WorkspaceSpec.fromManifest(Value.emptyMap()
                .with("apiVersion", "app.terraform.io/v1alpha2")
                .with("kind", "Workspace")
                .with("spec.organization", Fleet.ORGANIZATION)
                .with("spec.token.secretKeyRef", Map.of("name", "tfe", "key", "token"))
                .with("spec.name", name));
    }

    /** The workspaces are spread evenly over each five minutes, as a controller's come to be. */
    private static double requestsEach(int size) {
        try (FakeTfe fake = FakeTfe.builder()
                        .organization(Fleet.ORGANIZATION)
                        .clock(Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC))
                        .start();
                TfeClient tfe = Main.inVirtualTime(fake)) {

            TfeSync sync = TfeSync.of(tfe).withRotation(PERIOD);
            Map<WorkspaceSpec, SyncStore> fleet = new LinkedHashMap<>();
            for (int i = 0; i < size; i++) {
                WorkspaceSpec spec = manifest("app-" + i);
                SyncStore store = SyncStore.inMemory();
                fleet.put(spec, store);
                sync.plan(spec, store).apply();
                fake.clearRequests();
            }
            long requests = 0;
            // The first resync, which is not counted, is the one that finds each workspace in sync.
            for (int resync = 0; resync <= RESYNCS; resync++) {
                Instant start = fake.clock().instant();
                long done = 0;
                for (var each : fleet.entrySet()) {
                    SyncResult result =
                            sync.plan(each.getKey(), each.getValue()).apply();
                    if (!result.changes().isEmpty() || !result.status().equals(SyncStatus.DONE)) {
                        throw new IllegalStateException(each.getKey() + " was not in sync: " + result);
                    }
                    Instant next = start.plus(PERIOD.multipliedBy(++done).dividedBy((long) RESYNCS * size));
                    if (next.isAfter(fake.clock().instant())) {
                        fake.advance(Duration.between(fake.clock().instant(), next));
                    }
                }
                requests += resync == 0 ? 0 : fake.requests().size();
                fake.clearRequests();
            }
            return (double) requests / RESYNCS / size;
        }
    }
}
