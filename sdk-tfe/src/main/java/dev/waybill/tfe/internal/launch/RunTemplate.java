package dev.waybill.tfe.internal.launch;

import dev.waybill.core.Source;
import dev.waybill.core.internal.Backoff;
import dev.waybill.terraform.Inputs;
import dev.waybill.tfe.internal.follow.FollowSettings;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every run of one unit has in common, as its builder's methods describe. Not changed once it is in use. */
public final class RunTemplate implements Cloneable {
    public final String workspaceId;
    public @Nullable Source source;
    public Inputs inputs = Inputs.empty();
    public String message = "Queued by Waybill";
    public @Nullable String idempotencyKey;
    public boolean refreshOnly;
    public boolean savePlan;
    public List<String> targets = List.of();
    public @Nullable String terraformVersion;
    public int retries;
    public Backoff backoff = Backoff.doubling(Duration.ofSeconds(1), Duration.ofSeconds(30));
    public Duration pollInterval = FollowSettings.DEFAULT_POLL_INTERVAL;
    public boolean cancelOnTimeout;
    public boolean streamLogs;
    public boolean waitForPeople;
    public boolean inheritAutoApply;
    public boolean storeSensitiveInputsForPlans;

    /** Whether callers elsewhere may be given the same idempotency key at the same time. */
    public boolean keyIsShared;

    public RunTemplate(String workspaceId) {
        this.workspaceId = workspaceId;
    }

    /** A copy, which later changes to this one do not reach. */
    public RunTemplate copy() {
        try {
            return (RunTemplate) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
