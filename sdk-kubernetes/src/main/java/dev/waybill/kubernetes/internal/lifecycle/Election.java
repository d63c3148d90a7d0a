package dev.waybill.kubernetes.internal.lifecycle;

import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a {@link Term} whenever this process holds a Lease, and stands again after losing it. The Operator SDK's own
 * election ends the JVM instead, which a library may not do.
 */
public final class Election implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Election.class);

    /** A Lease, and how long its holder may be silent before another takes it. */
    public record Lease(String namespace, String name, Duration duration) {}

    private final KubernetesClient client;
    private final Lease lease;
    private final Supplier<Term> terms;
    private final String identity = "waybill-" + UUID.randomUUID();
    private final Thread thread = new Thread(this::stand, "waybill-election");
    private final CompletableFuture<Boolean> closing = new CompletableFuture<>();
    private volatile @Nullable Term term;

    public Election(KubernetesClient client, Lease lease, Supplier<Term> terms) {
        this.client = client;
        this.lease = lease;
        this.terms = terms;
    }

    /** Fails at once if the Lease may not be read, which the election itself would only log. */
    public void start() {
        new Cluster(client)
                .find(new ResourceType("coordination.k8s.io/v1", "Lease", "leases"), lease.namespace(), lease.name());
        thread.start();
    }

    /** Null on standby. */
    public @Nullable Term term() {
        return term;
    }

    private void stand() {
        while (!closing.isDone()) {
            try {
                standOnce();
            } catch (RuntimeException e) {
                LOG.error("Gave up Lease {}/{}, and will stand again", lease.namespace(), lease.name(), e);
                closing.copy()
                        .completeOnTimeout(false, lease.duration().toMillis(), TimeUnit.MILLISECONDS)
                        .join();
            }
        }
    }

    private void standOnce() {
        CompletableFuture<Boolean> won = new CompletableFuture<>();
        CompletableFuture<Boolean> lost = new CompletableFuture<>();
        LeaderElector elector = client.leaderElector()
                .withConfig(new LeaderElectionConfigBuilder()
                        .withName(lease.name())
                        .withLock(new LeaseLock(lease.namespace(), lease.name(), identity))
                        .withLeaseDuration(lease.duration())
                        .withRenewDeadline(lease.duration().multipliedBy(2).dividedBy(3))
                        .withRetryPeriod(lease.duration().dividedBy(8))
                        .withReleaseOnCancel(true)
                        .withLeaderCallbacks(
                                new LeaderCallbacks(() -> won.complete(true), () -> lost.complete(true), leader -> {}))
                        .build())
                .build();
        CompletableFuture<?> campaign = elector.start();
        try {
            CompletableFuture.anyOf(won, campaign, closing).join();
            if (won.isDone() && !closing.isDone()) {
                LOG.info("Leading, as {}", identity);
                try (Term started = terms.get()) {
                    term = started;
                    CompletableFuture.anyOf(lost, campaign, closing).join();
                } finally {
                    term = null;
                }
            }
        } finally {
            // Only now that the passes have ended may the next leader begin.
            campaign.cancel(true);
        }
    }

    @Override
    public void close() {
        closing.complete(true);
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
