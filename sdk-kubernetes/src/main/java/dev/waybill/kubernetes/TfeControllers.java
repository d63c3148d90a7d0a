package dev.waybill.kubernetes;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Durations;
import dev.waybill.core.internal.Text;
import dev.waybill.kubernetes.internal.hcp.Connections;
import dev.waybill.kubernetes.internal.hcp.HcpSettings;
import dev.waybill.kubernetes.internal.pass.Kind;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.TfeSync;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * The HCP Terraform Operator's kinds, in {@code app.terraform.io/v1alpha2}: {@code Workspace}, {@code Project}, {@code
 * Module}, {@code AgentPool}, {@code AgentToken} and {@code RunsCollector}. A manifest keeps that operator's meaning, so
 * <b>what it does not list is deleted</b> from its workspace, project or pool.
 *
 * <p>Each object names the Secret with its token. Tokens go to the builder's address alone, whatever an object says,
 * and objects that share a token share one client and its rate limit.
 */
public final class TfeControllers extends Controllers {
    private final URI address;
    private final Set<String> kinds;
    private final Consumer<TfeClient.Builder> clientSettings;
    private final Duration pollInterval;
    private final int workers;
    private final Optional<Duration> rotation;

    private TfeControllers(Builder builder) {
        address = builder.address;
        kinds = builder.kinds;
        clientSettings = builder.clientSettings;
        pollInterval = builder.pollInterval;
        workers = builder.workers;
        rotation = builder.rotation;
    }

    /** Starts the settings for one server, such as {@code https://app.terraform.io}. */
    public static Builder builder(URI address) {
        return new Builder(address);
    }

    @Override
    List<Kind> kinds(MeterRegistry meters) {
        Connections connections =
                new Connections(token -> client(token, TfeClient.builder().meterRegistry(meters)), rotation);
        HcpSettings settings = new HcpSettings(connections, pollInterval, workers, meters);
        return HcpSettings.KINDS.entrySet().stream()
                .filter(kind -> kinds.contains(kind.getKey()))
                .map(kind -> kind.getValue().apply(settings))
                .toList();
    }

    private TfeClient client(Secret token, TfeClient.Builder client) {
        clientSettings.accept(client);
        return client.environment(Map.of()).address(address).token(token).build();
    }

    /** Collects the settings. Not thread-safe. */
    public static final class Builder {
        private final URI address;
        private Set<String> kinds = HcpSettings.KINDS.keySet();
        private Consumer<TfeClient.Builder> clientSettings = client -> {};
        private Duration pollInterval = Duration.ofSeconds(10);
        private int workers = 8;
        private Optional<Duration> rotation = Optional.empty();

        private Builder(URI address) {
            this.address = address;
        }

        /** Runs only these kinds, named as in manifests. The default is all six. */
        public Builder kinds(String... names) {
            for (String name : names) {
                if (!HcpSettings.KINDS.containsKey(name)) {
                    throw new InvalidInputException("There is no kind %s; choose from %s"
                            .formatted(Text.quote(name), new TreeSet<>(HcpSettings.KINDS.keySet())));
                }
            }
            kinds = Set.copyOf(List.of(names));
            return this;
        }

        /** Adjusts each client as it is made, say with certificates or a rate. Its address and token are set afterwards. */
        public Builder client(Consumer<TfeClient.Builder> settings) {
            clientSettings = settings;
            return this;
        }

        /** Sets the pause between looks at a run, 10 seconds by default. A wait for a person is six times as long. */
        public Builder pollInterval(Duration pause) {
            if (Durations.notNegative("pollInterval", pause).toMillis() < 1) {
                throw new InvalidInputException("pollInterval is " + pause + "; give a positive duration");
            }
            pollInterval = pause;
            return this;
        }

        /** Sets how many objects of each kind are synced at once, 8 by default. Waiting for a run takes none of them. */
        public Builder workers(int count) {
            if (count < 1) {
                throw new InvalidInputException("workers is " + count + "; give at least 1");
            }
            workers = count;
            return this;
        }

        /**
         * Reads each unchanged {@code Workspace} in full only once in this period, as {@link TfeSync#withRotation}
         * describes. By default it is read in full at every resync.
         *
         * @since 0.2
         */
        public Builder rotation(Duration period) {
            rotation = Optional.of(period);
            return this;
        }

        /**
         * Makes the controllers, with no request to the server.
         *
         * @throws InvalidInputException if no client could be made for the address, or the rotation is out of range
         */
        public TfeControllers build() {
            TfeControllers controllers = new TfeControllers(this);
            try (TfeClient trial = controllers.client(Secret.of("unused"), TfeClient.builder())) {
                rotation.ifPresent(TfeSync.of(trial)::withRotation);
            }
            return controllers;
        }
    }
}
