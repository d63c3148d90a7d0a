package dev.waybill.tfe.sync.internal.workspace;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.Unreadable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Spares an unchanged workspace its requests. One that was read in full and found in sync is, until its next turn, only
 * compared with the organization's list of workspaces. The list can confirm that there is nothing to do, and no more:
 * any difference leads to a full read, so nothing is ever written on stale evidence. Thread-safe.
 */
public final class Rotation {
    /** The state's record of the last full read, which any other full read withdraws. */
    static final String FOUND_IN_SYNC = "foundInSync";

    private static final Duration LIST_LIFETIME = Duration.ofMinutes(1);

    private final Api api;
    private final long periodMillis;
    private final Map<String, Listing> listings = new ConcurrentHashMap<>();

    public Rotation(Api api, Duration period) {
        if (period.compareTo(Duration.ofSeconds(1)) < 0 || period.toDays() > 365) {
            throw new InvalidInputException(
                    "The rotation's period is " + period + ". Give one from a second to a year.");
        }
        this.api = api;
        this.periodMillis = period.toMillis();
    }

    /** Returns a planned session, one of those that {@code sessions} opens. */
    public Session plan(WorkspacePlanner planner, Supplier<Session> sessions) {
        Instant now = api.clock().instant();
        Session glance = sessions.get();
        if (confirms(planner, glance, now)) {
            return glance;
        }
        Session session = sessions.get();
        planner.plan(session);
        session.references().finish();
        if (session.steps().isEmpty() && session.status().equals(SyncStatus.DONE)) {
            session.memory()
                    .put(
                            FOUND_IN_SYNC,
                            Map.of(
                                    "spec",
                                    planner.fingerprint(session),
                                    "at",
                                    api.clock().instant(),
                                    "notes",
                                    session.notes()));
        }
        return session;
    }

    private boolean confirms(WorkspacePlanner planner, Session session, Instant now) {
        Optional<Value> found = session.memory()
                .find(FOUND_IN_SYNC)
                .filter(last -> last.get("spec").asString().equals(planner.fingerprint(session)));
        if (found.isEmpty()) {
            return false;
        }
        Instant readAt = found.get().get("at").asInstant();
        if (turn(session.id(), readAt) != turn(session.id(), now)) {
            return false;
        }
        Optional<ApiObject> listed = listings.computeIfAbsent(session.spec().organization(), Listing::new)
                .find(session.id(), readAt);
        if (listed.isEmpty()) {
            return false;
        }
        found.get().get("notes").asStringList().forEach(note -> session.report(SyncStatus.DONE, note));
        planner.planFromListing(session, listed.get());
        return session.changesNothing()
                && session.status().equals(SyncStatus.DONE)
                && session.references().allFound();
    }

    /** Each workspace has its own offset, so that those which were synced together do not fall due together. */
    private long turn(String id, Instant time) {
        long offset = Long.parseLong(Digests.sha256Hex(id).substring(0, 15), 16) % periodMillis;
        return Math.floorDiv(time.toEpochMilli() + offset, periodMillis);
    }

    /** Locked while it is read, so that threads share one reading. */
    private final class Listing {
        private final String organization;
        private Map<String, ApiObject> workspaces = Map.of();
        private Instant begunAt = Instant.MIN;
        private Instant expiry = Instant.MIN;

        Listing(String organization) {
            this.organization = organization;
        }

        /** Empty also if the list is no newer than what is {@code known}, since it could show an earlier run or state. */
        synchronized Optional<ApiObject> find(String id, Instant known) {
            Instant now = api.clock().instant();
            if (now.isAfter(expiry)) {
                workspaces = read();
                begunAt = now;
                expiry = api.clock().instant().plus(LIST_LIFETIME);
            }
            return Optional.ofNullable(workspaces.get(id)).filter(workspace -> begunAt.isAfter(known));
        }

        private Map<String, ApiObject> read() {
            Map<String, ApiObject> byId = new HashMap<>();
            try {
                api.get("/organizations/{}/workspaces", organization)
                        .query("include", "current_run")
                        .list()
                        .pageSize(100)
                        .forEach(workspace -> byId.put(workspace.id(), workspace));
            } catch (ResponseException failure) {
                if (!Unreadable.isRefusal(failure)) {
                    throw failure;
                }
            }
            return byId;
        }
    }
}
