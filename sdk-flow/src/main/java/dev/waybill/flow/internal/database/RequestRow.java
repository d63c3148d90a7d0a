package dev.waybill.flow.internal.database;

import dev.waybill.core.Json;
import dev.waybill.flow.Intent;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.internal.progress.Progress;
import dev.waybill.pipeline.Resource;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/**
 * One request as it is stored.
 *
 * @param revision changes with each submission, approval and deletion, and never comes back
 * @param fresh whether no step has been saved for this revision
 * @param active whether a step is due, now or later
 */
public record RequestRow(
        RequestKey key,
        Resource request,
        boolean deleting,
        Optional<String> approvedPlan,
        String revision,
        boolean fresh,
        boolean active,
        RequestStatus status,
        Optional<String> progress) {
    static RequestRow read(ResultSet row) throws SQLException {
        return new RequestRow(
                keyOf(row),
                requestOf(row),
                row.getBoolean("deleting"),
                Optional.ofNullable(row.getString("approved_plan")),
                row.getString("revision"),
                row.getBoolean("fresh"),
                row.getBoolean("active"),
                statusOf(row),
                Optional.ofNullable(row.getString("progress")));
    }

    static RequestKey keyOf(ResultSet row) throws SQLException {
        return new RequestKey(row.getString("promise"), row.getString("namespace"), row.getString("name"));
    }

    static Resource requestOf(ResultSet row) throws SQLException {
        return Resource.of(Json.parse(row.getString("request")));
    }

    static RequestStatus statusOf(ResultSet row) throws SQLException {
        return RequestStatus.of(Json.parse(row.getString("status"), "A stored status"));
    }

    /** Whether asking for the same again would only disturb it. What blocks a request may be gone, with no commit to tell. */
    boolean isInHand() {
        return active && !status.phase().equals(RequestPhase.BLOCKED);
    }

    public Intent intent() {
        Intent asked = deleting ? Intent.delete(request) : Intent.apply(request);
        boolean askedAnew = status.phase().equals(RequestPhase.PENDING);
        Intent resumed = progress.map(saved -> askedAnew ? Progress.ended(saved) : saved)
                .map(asked::withCheckpoint)
                .orElse(asked);
        return approvedPlan.map(resumed::withApprovedPlan).orElse(resumed);
    }
}
