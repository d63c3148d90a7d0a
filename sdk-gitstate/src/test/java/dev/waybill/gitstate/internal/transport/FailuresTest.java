package dev.waybill.gitstate.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import org.eclipse.jgit.errors.TransportException;
import org.junit.jupiter.api.Test;

class FailuresTest {
    private static final String UNPACKING = "error occurred during unpacking on the remote end: error ";

    @Test
    void aPackThatARivalIsSendingTooIsAPassingFault() {
        TransportException locked = new TransportException(UNPACKING + "Cannot lock pack in objects/pack/pack-1.pack");

        assertThat(Failures.refusesPack(locked)).isFalse();
        assertThat(Failures.explain("", locked).isRetryable()).isTrue();
        assertThat(Failures.refusesPack(new TransportException(UNPACKING + "Invalid tree")))
                .isTrue();
    }

    @Test
    void anAddressWithTheWordFilterIsNoRefusalOfOne() {
        String prefix = "https://git.invalid/spam-filter.git: ";

        assertThat(Failures.refusesFilter(new TransportException(prefix + "Read timed out")))
                .isFalse();
        assertThat(Failures.refusesFilter(new TransportException(prefix + "filter 'blob:limit' not supported")))
                .isTrue();
    }
}
