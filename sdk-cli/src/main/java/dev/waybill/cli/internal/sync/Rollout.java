package dev.waybill.cli.internal.sync;

import dev.waybill.cli.internal.sync.ManifestSet.Entry;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.MissingReferenceException;
import dev.waybill.tfe.sync.SyncPlan;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.TfeSync;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes a set of specs through the sync, telling the user as it goes. One failure does not stop the others. */
final class Rollout {
    private static final int FAILED = 1;
    private static final int WAITING = 3;

    private final TfeSync sync;
    private final PrintWriter out;
    private final Duration timeout;
    private final Map<Entry, SyncResult> results = new LinkedHashMap<>();
    private boolean failed;

    Rollout(TfeClient tfe, PrintWriter out, Duration timeout) {
        this.sync = TfeSync.of(tfe);
        this.out = out;
        this.timeout = timeout;
    }

    /** Returns the exit code. */
    int preview(List<Entry> entries) {
        List<String> declared =
                entries.stream().map(entry -> entry.spec().name()).toList();
        for (Entry entry : entries) {
            attempt(entry, () -> {
                try {
                    out.println(sync.plan(entry.spec(), entry.store()));
                } catch (MissingReferenceException missing) {
                    if (!declared.containsAll(missing.names())) {
                        throw missing;
                    }
                    out.println(entry.spec() + ": cannot be previewed before these are created: "
                            + String.join(", ", missing.names()));
                }
            });
        }
        out.println("Dry run: nothing was changed.");
        return failed ? FAILED : 0;
    }

    /** Returns the exit code. */
    int apply(List<Entry> entries) {
        entries.forEach(entry -> attempt(entry, () -> step(entry, true)));
        // A workspace may name one that came after it.
        withStatus(SyncStatus.BLOCKED).forEach(entry -> attempt(entry, () -> step(entry, false)));
        withStatus(SyncStatus.IN_PROGRESS)
                .forEach(entry -> attempt(entry, () -> {
                    out.println(entry.spec() + ": waiting for the server");
                    SyncResult result = sync.sync(entry.spec(), entry.store(), timeout);
                    result.changes()
                            .forEach(change -> out.print(change.toString().indent(2)));
                    results.put(entry, result);
                }));

        out.println();
        results.forEach((entry, result) -> out.println(entry.spec() + ": " + result));
        if (failed || !withStatus(SyncStatus.FAILED).isEmpty()) {
            return FAILED;
        }
        return withStatus(SyncStatus.BLOCKED).isEmpty() ? 0 : WAITING;
    }

    private void step(Entry entry, boolean showIfEmpty) {
        SyncPlan plan = sync.plan(entry.spec(), entry.store());
        if (showIfEmpty || !plan.isEmpty()) {
            out.println(plan);
        }
        results.put(entry, plan.apply());
    }

    private List<Entry> withStatus(SyncStatus status) {
        List<Entry> entries = new ArrayList<>();
        results.forEach((entry, result) -> {
            if (result.status().equals(status)) {
                entries.add(entry);
            }
        });
        return entries;
    }

    private void attempt(Entry entry, Runnable work) {
        try {
            work.run();
        } catch (WaybillException failure) {
            failed = true;
            results.remove(entry);
            out.println("Error in " + entry.spec() + ": " + failure.getMessage());
        }
    }
}
