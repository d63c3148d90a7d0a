package dev.waybill.examples.bench.runs;

import dev.waybill.core.FileSet;
import dev.waybill.core.Sleeper;
import dev.waybill.terraform.Approval;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.RunFollower;
import dev.waybill.tfe.TfeClient;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Counts, at the fake server, the requests between one sleep of a follower and the next. */
final class PollCost {
    private PollCost() {}

    static void measure() {
        List<Integer> requestsPerPoll = new ArrayList<>();
        try (FakeTfe fake = FakeTfe.builder()
                .clock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
                .stepTime(Duration.ofSeconds(20))
                .start()) {
            Sleeper counting = duration -> {
                requestsPerPoll.add(fake.requests().size());
                fake.clearRequests();
                fake.advance(duration);
            };
            String workspace = fake.createWorkspace("bench");
            fake.uploadConfiguration(
                    workspace, FileSet.builder().add("main.tf", "").build());
            fake.script(
                    "bench",
                    RunScript.succeeds()
                            .taskPasses()
                            .costEstimate(BigDecimal.TEN)
                            .policyPasses()
                            .output("id", 1));
            String run = fake.person().queueRun(workspace);
            try (TfeClient tfe = TfeClient.builder()
                    .address(fake.address())
                    .token(fake.token())
                    .clock(fake.clock())
                    .sleeper(counting)
                    .build()) {
                RunFollower.builder(tfe)
                        .approval(Approval.automatic())
                        .build()
                        .follow(run)
                        .outputs()
                        .get("id");
            }
            requestsPerPoll.add(fake.requests().size());
        }
        int polls = requestsPerPoll.size();
        int requests = requestsPerPoll.stream().mapToInt(Integer::intValue).sum();
        System.out.println("Following one run through a run task, a cost estimate, a policy check and its apply");
        System.out.printf("  polls                                    %6d%n", polls);
        System.out.printf(
                "  polls that made exactly one request      %6d%n", Collections.frequency(requestsPerPoll, 1));
        System.out.printf("  requests, with confirmation and outputs  %6d%n", requests);
        System.out.printf("  requests a poll                          %6.2f%n", (double) requests / polls);
        System.out.println("  tfe_workspace_run makes 3 to 6 a poll, by its source; it is not run here");
    }
}
