package dev.waybill.tfe;

import dev.waybill.core.Source;
import dev.waybill.terraform.Inputs;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every run of one {@link WorkspaceUnit} has in common. */
record RunRecipe(
        String workspaceId,
        @Nullable Source source,
        Inputs inputs,
        String message,
        @Nullable String idempotencyKey,
        boolean refreshOnly,
        boolean savePlan,
        List<String> targets,
        @Nullable String terraformVersion,
        int retries,
        Duration firstBackoff,
        Duration longestBackoff) {

    /** The wait before a retry, counted from 1. */
    Duration backoffBefore(int retry) {
        Duration wait = firstBackoff;
        for (int i = 1; i < retry && wait.compareTo(longestBackoff) < 0; i++) {
            wait = wait.multipliedBy(2);
        }
        return Collections.min(List.of(wait, longestBackoff));
    }
}
