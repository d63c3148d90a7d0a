package dev.waybill.tfe;

import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;

/**
 * A server with one run that takes a random path: it skips statuses, invents some, is acted on by people between
 * requests, and sometimes never ends. Unlike the fake it need not be plausible, only consistent in its action flags.
 */
final class WanderingRun extends Dispatcher {
    private static final List<String> PASSING = List.of(
            "pending",
            "fetching_completed",
            "planning",
            "planned",
            "post_plan_running",
            "post_plan_completed",
            "cost_estimating",
            "cost_estimated",
            "policy_checked",
            "applying",
            "never_heard_of");
    private static final List<String> RESTING =
            List.of("planned", "cost_estimated", "policy_checked", "planned_and_saved", "brand_new_check");
    private static final List<String> ENDINGS =
            List.of("applied", "applied", "applied", "errored", "canceled", "stuck");

    private final Random random;
    private final List<String> path = new ArrayList<>();
    private final int override;
    private final int gate;
    private final boolean attended;
    private int position;
    private int chances;
    private int requestsUntilConfirmed = -1;

    int acceptedConfirmations;
    final List<String> violations = new ArrayList<>();

    /** Somebody always overrides in the end, but confirms only if the run is attended. */
    WanderingRun(Random random, boolean attended) {
        this.random = random;
        this.attended = attended;
        wander();
        override = random.nextInt(3) == 0 ? path.size() : -1;
        path.add(override < 0 ? pick(PASSING) : pick(List.of("policy_override", "post_plan_awaiting_decision")));
        wander();
        gate = random.nextInt(6) == 0 ? -1 : path.size();
        path.add(pick(RESTING));
        wander();
        path.add(gate < 0 ? pick(List.of("planned_and_finished", "errored", "discarded")) : pick(ENDINGS));
    }

    synchronized String status() {
        return path.get(position);
    }

    @Override
    public synchronized MockResponse dispatch(RecordedRequest request) {
        moveOn();
        int luck = random.nextInt(12);
        if (luck == 0) {
            return new MockResponse.Builder()
                    .code(429)
                    .addHeader("X-RateLimit-Reset", "0.5")
                    .build();
        }
        if (luck == 1) {
            return new MockResponse.Builder().code(502).build();
        }
        // On a reused connection each reply would wait for a delayed TCP acknowledgement.
        MockResponse.Builder reply =
                answer(request.getMethod(), request.getUrl().encodedPath()).addHeader("Connection", "close");
        return (luck == 2 ? reply.onResponseStart(SocketEffect.ShutdownConnection.INSTANCE) : reply).build();
    }

    private void moveOn() {
        for (int moves = random.nextInt(4); moves > 0 && position < path.size() - 1; moves--) {
            boolean personActs = ++chances % 5 == 0;
            if (position == gate
                    ? !(requestsUntilConfirmed == 0 || (attended && personActs))
                    : position == override && !personActs) {
                break;
            }
            position++;
        }
        if (requestsUntilConfirmed > 0) {
            requestsUntilConfirmed--;
        } else if (requestsUntilConfirmed == 0 && position == gate) {
            position++;
        }
    }

    private MockResponse.Builder answer(String method, String url) {
        if (method.equals("POST")) {
            return confirm(url);
        }
        Map<String, Object> workspace = Map.of(
                "type",
                "workspaces",
                "id",
                "ws-1",
                "attributes",
                Map.of("name", "app"),
                "relationships",
                Map.of("current-state-version", Collections.singletonMap("data", null)));
        if (url.endsWith("/workspaces/ws-1")) {
            return json(Map.of("data", workspace));
        }
        if (url.endsWith("/json-output")) {
            return json(Map.of("format_version", "1.2"));
        }
        Map<String, Object> plan = Map.of(
                "type",
                "plans",
                "id",
                "plan-1",
                "attributes",
                Map.of("status", "finished", "resource-destructions", 0));
        Map<String, Object> attributes =
                Map.of("status", status(), "actions", Map.of("is-confirmable", position == gate));
        return json(Map.of(
                "included",
                List.of(workspace, plan),
                "data",
                Map.of(
                        "type",
                        "runs",
                        "id",
                        "run-1",
                        "attributes",
                        attributes,
                        "relationships",
                        Map.of(
                                "workspace", Map.of("data", Map.of("type", "workspaces", "id", "ws-1")),
                                "plan", Map.of("data", Map.of("type", "plans", "id", "plan-1"))))));
    }

    private MockResponse.Builder confirm(String url) {
        if (!url.endsWith("/actions/apply") || gate < 0 || position < gate || acceptedConfirmations > 0) {
            violations.add(
                    url + " at " + position + " of " + path + " after " + acceptedConfirmations + " confirmations");
        }
        if (position != gate) {
            return new MockResponse.Builder().code(409);
        }
        acceptedConfirmations++;
        requestsUntilConfirmed = random.nextInt(4);
        return new MockResponse.Builder().code(202);
    }

    private static MockResponse.Builder json(Object document) {
        return new MockResponse.Builder()
                .addHeader("Content-Type", "application/vnd.api+json")
                .body(Value.of(document).toJson());
    }

    private void wander() {
        random.ints(random.nextInt(5), 0, PASSING.size()).forEach(i -> path.add(PASSING.get(i)));
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
