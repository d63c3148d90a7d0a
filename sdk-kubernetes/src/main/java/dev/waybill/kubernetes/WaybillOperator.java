package dev.waybill.kubernetes;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.lifecycle.Election;
import dev.waybill.kubernetes.internal.lifecycle.Endpoint;
import dev.waybill.kubernetes.internal.lifecycle.Term;
import dev.waybill.kubernetes.internal.pass.Kind;
import dev.waybill.kubernetes.internal.pass.Scope;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Controllers} inside your own process, beside any reconcilers of yours.
 *
 * <pre>{@code
 * try (WaybillOperator operator = WaybillOperator.builder(kubernetes)
 *         .add(TfeControllers.builder(address).build())
 *         .namespace("payments")
 *         .leaderElection("payments", "waybill")
 *         .start()) {
 *     stopRequested.await();
 * }
 * }</pre>
 *
 * <p>Thread-safe. It never ends the JVM, and does not own the Kubernetes client.
 */
public final class WaybillOperator implements AutoCloseable {
    private volatile @Nullable Term soleTerm;
    private volatile @Nullable Election election;
    private volatile @Nullable Endpoint endpoint;
    private volatile boolean running;

    private WaybillOperator() {}

    /** Starts the settings of an operator that acts with this client's rights. */
    public static Builder builder(KubernetesClient client) {
        return new Builder(client);
    }

    /** Whether this process is the one at work, as it always is without leader election. */
    public boolean isLeading() {
        return term() != null;
    }

    /** Whether it is watching all of its kinds, or standing by for the lead. This is what the probes answer. */
    public boolean isHealthy() {
        Term term = term();
        return running && (term == null || term.isWatching());
    }

    /** Where the probes and metrics are served, with the port that was chosen for port 0. */
    public Optional<InetSocketAddress> endpoint() {
        return Optional.ofNullable(endpoint).map(Endpoint::address);
    }

    private @Nullable Term term() {
        Election current = election;
        return current == null ? soleTerm : current.term();
    }

    /**
     * Interrupts the work under way, waits up to five minutes for it to end, and then hands over any lead. Remote runs
     * go on, and the next operator follows them.
     */
    @Override
    public synchronized void close() {
        running = false;
        Optional.ofNullable(election).ifPresent(Election::close);
        Optional.ofNullable(soleTerm).ifPresent(Term::close);
        Optional.ofNullable(endpoint).ifPresent(Endpoint::close);
        election = null;
        soleTerm = null;
        endpoint = null;
    }

    /** Collects an operator's settings. Not thread-safe. */
    public static final class Builder {
        private final KubernetesClient client;
        private final List<Controllers> controllers = new ArrayList<>();
        private final Set<String> namespaces = new LinkedHashSet<>();
        private Optional<String> labelSelector = Optional.empty();
        private Optional<Duration> resync = Optional.empty();
        private Optional<MeterRegistry> meterRegistry = Optional.empty();
        private Optional<InetSocketAddress> address = Optional.empty();
        private @Nullable String leaseNamespace;
        private String leaseName = "";
        private Duration leaseDuration = Duration.ofSeconds(15);
        private Clock clock = Clock.systemUTC();

        private Builder(KubernetesClient client) {
            this.client = client;
        }

        /** Adds kinds to run. At least one is needed, and none may be added twice. */
        public Builder add(Controllers more) {
            controllers.add(more);
            return this;
        }

        /** Adds a namespace to watch. With none, every namespace is watched, which takes cluster-wide rights. */
        public Builder namespace(String namespace) {
            namespaces.add(namespace);
            return this;
        }

        /** Handles only the objects that match, as in {@code shard=a}. What they refer to needs no label. */
        public Builder labelSelector(String selector) {
            labelSelector = Optional.of(selector);
            return this;
        }

        /** Works only while it holds this Lease, and stands by otherwise. Give each shard a Lease of its own. */
        public Builder leaderElection(String namespace, String name) {
            leaseNamespace = namespace;
            leaseName = name;
            return this;
        }

        /** Sets how long a silent leader keeps the Lease: whole seconds, at least 2, and 15 by default. */
        public Builder leaseDuration(Duration duration) {
            if (duration.toSeconds() < 2 || duration.toNanosPart() != 0) {
                throw new InvalidInputException("leaseDuration is " + duration + "; give 2 or more whole seconds");
            }
            leaseDuration = duration;
            return this;
        }

        /** Sets the pause before an unchanged object is checked again, in place of each kind's own. */
        public Builder resync(Duration pause) {
            if (pause.toMillis() < 1) {
                throw new InvalidInputException("resync is " + pause + "; give a positive duration");
            }
            resync = Optional.of(pause);
            return this;
        }

        /** Publishes metrics in your registry. The endpoint then serves them only if it is a Prometheus one. */
        public Builder meterRegistry(MeterRegistry registry) {
            meterRegistry = Optional.of(registry);
            return this;
        }

        /** Serves {@code /healthz}, {@code /readyz} and {@code /metrics} there, over plain HTTP and to anyone. */
        public Builder endpoint(InetSocketAddress listenOn) {
            address = Optional.of(listenOn);
            return this;
        }

        /** Sets the source of the times in conditions, events and cooldowns. */
        public Builder clock(Clock source) {
            clock = source;
            return this;
        }

        /**
         * Returns once the operator is watching or, with leader election, standing for the lead.
         *
         * @throws WaybillException if a kind is not installed, or the client may not list it or read the Lease
         */
        public WaybillOperator start() {
            Scope scope = new Scope(Set.copyOf(namespaces), labelSelector, resync, clock);
            MeterRegistry meters = meterRegistry.orElseGet(() -> new PrometheusMeterRegistry(PrometheusConfig.DEFAULT));
            List<Controllers> families = List.copyOf(controllers);
            Supplier<List<Kind>> kinds = () -> families.stream()
                    .flatMap(family -> family.kinds(meters).stream())
                    .toList();
            check(scope, kinds.get());

            Supplier<Term> terms = () -> Term.start(client, scope, kinds.get(), meters);
            WaybillOperator operator = new WaybillOperator();
            try {
                operator.endpoint = address.map(listenOn -> new Endpoint(listenOn, meters, operator::isHealthy))
                        .orElse(null);
                if (leaseNamespace == null) {
                    operator.soleTerm = terms.get();
                } else {
                    Election election =
                            new Election(client, new Election.Lease(leaseNamespace, leaseName, leaseDuration), terms);
                    operator.election = election;
                    election.start();
                }
            } catch (RuntimeException e) {
                operator.close();
                throw e;
            }
            operator.running = true;
            return operator;
        }

        private void check(Scope scope, List<Kind> kinds) {
            try {
                if (kinds.isEmpty() || kinds.stream().map(Kind::type).distinct().count() < kinds.size()) {
                    throw new InvalidInputException("The operator has no kind, or has one twice; add each kind once");
                }
                Term.check(client, scope, kinds);
            } finally {
                kinds.forEach(Kind::close);
            }
        }
    }
}
