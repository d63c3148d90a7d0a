package dev.waybill.kubernetes.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.pass.Neighbours;
import dev.waybill.terraform.internal.description.PodRequest.Keep;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LedgerTest {
    @Test
    void version1Opens() {
        Ledger ledger = stored("""
                {"version": 1, "saves": 7, "heldBy": "tf-app-3", "unsavedBy": "tf-app-2", "lostWhileApplying": "tf-app-1",
                 "endedJobs": ["tf-app-1"], "stateLocation": {"resources": "some"},
                 "current": {"job": "tf-app-4", "generation": 2, "inputs": "abc", "manifest": {}, "entered": "1970-01-01T00:00:00Z",
                             "appliesHeldPlan": true, "keep": "LATEST"}}
                """);

        assertThat(ledger.current())
                .contains(new Ledger.Entry(
                        new JobName("tf-app-4"), 2, "abc", Value.emptyMap(), Instant.EPOCH, true, Keep.LATEST));
        assertThat(ledger.heldBy()).contains(new JobName("tf-app-3"));
        assertThat(ledger.unsavedBy()).contains(new JobName("tf-app-2"));
        assertThat(ledger.lostWhileApplying()).contains(new JobName("tf-app-1"));
        assertThat(ledger.endedJobs()).containsExactly("tf-app-1");
        assertThat(ledger.stateLocation().orElseThrow().has("resources")).isTrue();
    }

    @Test
    void aNewerVersionIsRefused() {
        assertThatThrownBy(() -> stored("{\"version\": 2}")).hasMessageContaining("newer Waybill");
    }

    private static Ledger stored(String json) {
        Value secret = Value.emptyMap()
                .with("metadata.name", "waybill-jobs-u")
                .with("data.ledger", Neighbours.encode(Secret.of(json)));
        return new Ledger(secret, Optional::of);
    }
}
