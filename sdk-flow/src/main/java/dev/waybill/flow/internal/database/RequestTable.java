package dev.waybill.flow.internal.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.SubmittedRequest;
import dev.waybill.pipeline.Resource;
import dev.waybill.terraform.Plan;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** What callers of any replica do to requests. Each change is one statement, which gives the row a new revision. */
public record RequestTable(Database database) {
    private static final int LARGEST_REQUEST = 1 << 20;
    private static final String REVISE = "UPDATE waybill_requests SET fresh = TRUE, active = TRUE, revision = ?, ";
    private static final RequestStatus ACCEPTED = pending("The request is accepted.");
    private static final RequestStatus TO_DELETE = pending("The deletion is accepted.");

    public RequestStatus submit(RequestKey key, Resource request) {
        String json = request.getValue("").toJson();
        if (json.getBytes(UTF_8).length > LARGEST_REQUEST) {
            throw new InvalidInputException(
                    "The request " + key + " has more than 1 MiB of JSON. Refer to what is large instead.");
        }
        while (true) {
            Optional<RequestRow> stored = find(key);
            if (stored.filter(row ->
                            row.isInHand() && !row.deleting() && row.request().equals(request))
                    .isPresent()) {
                return stored.get().status();
            }
            // Either fails if another caller adds the row first, or a step removes it.
            if (stored.isEmpty()
                    ? insert(key, json, false)
                    : database.update(
                                    REVISE
                                            + "request = ?, deleting = FALSE, approved_plan = NULL, status = ? WHERE id = ?",
                                    newRevision(),
                                    json,
                                    textOf(ACCEPTED),
                                    key.id())
                            > 0) {
                return ACCEPTED;
            }
        }
    }

    public void approve(RequestKey key, String planId) {
        Optional<RequestRow> waiting = find(key)
                .filter(row -> row.status().phase().equals(RequestPhase.AWAITING_APPROVAL)
                        && row.status().plan().map(Plan::id).equals(Optional.of(planId)));
        boolean approved = waiting.isPresent()
                && database.update(
                                REVISE + "approved_plan = ? WHERE id = ? AND revision = ?",
                                newRevision(),
                                planId,
                                key.id(),
                                waiting.get().revision())
                        > 0;
        if (!approved
                && find(key)
                        .flatMap(RequestRow::approvedPlan)
                        .filter(planId::equals)
                        .isEmpty()) {
            throw new InvalidInputException("The request " + key + " does not wait for approval of "
                    + Text.quote(planId) + ". Read its status again.");
        }
    }

    /** A deletion that is under way keeps its status and its approval. */
    public boolean delete(RequestKey key) {
        return find(key).filter(row -> row.deleting() && row.isInHand()).isPresent()
                || database.update(
                                REVISE + "deleting = TRUE, approved_plan = NULL, status = ? WHERE id = ?",
                                newRevision(),
                                textOf(TO_DELETE),
                                key.id())
                        > 0;
    }

    /** Has the store made to match what is wanted now, which for a forgotten request is nothing. */
    public void redo(RequestKey key) {
        Value bare =
                Value.emptyMap().with("metadata.namespace", key.namespace()).with("metadata.name", key.name());
        if (!insert(key, bare.toJson(), true)) {
            database.update(REVISE + "progress = NULL WHERE id = ?", newRevision(), key.id());
        }
    }

    public Optional<RequestRow> find(RequestKey key) {
        return database.query("SELECT * FROM waybill_requests WHERE id = ?", RequestRow::read, key.id()).stream()
                .findFirst();
    }

    public List<SubmittedRequest> list(String promise) {
        return List.copyOf(database.query(
                "SELECT request, status FROM waybill_requests WHERE promise = ? ORDER BY namespace, name",
                row -> SubmittedRequest.of(promise, RequestRow.requestOf(row), RequestRow.statusOf(row)),
                promise));
    }

    static String textOf(RequestStatus status) {
        return status.toValue().toJson();
    }

    private boolean insert(RequestKey key, String request, boolean deleting) {
        return database.insert(
                "INSERT INTO waybill_requests (id, promise, namespace, name, request, deleting, revision, fresh, active, status)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, TRUE, TRUE, ?)",
                key.id(),
                key.promise(),
                key.namespace(),
                key.name(),
                request,
                deleting,
                newRevision(),
                textOf(deleting ? TO_DELETE : ACCEPTED));
    }

    private static String newRevision() {
        return UUID.randomUUID().toString();
    }

    private static RequestStatus pending(String message) {
        return RequestStatus.builder(RequestPhase.PENDING).message(message).build();
    }
}
