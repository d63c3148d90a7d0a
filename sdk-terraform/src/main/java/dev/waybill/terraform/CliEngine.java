package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.Source;
import dev.waybill.core.internal.Durations;
import dev.waybill.core.internal.Programs;
import dev.waybill.terraform.internal.cli.Host;
import dev.waybill.terraform.internal.cli.LocalUnit;
import dev.waybill.terraform.internal.description.ChildEnvironment;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.process.Binaries;
import dev.waybill.terraform.internal.process.Supervisor;
import dev.waybill.terraform.internal.workdir.StoredDocument;
import dev.waybill.terraform.internal.workdir.UnitDirectory;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs {@code terraform} or {@code tofu} on this machine, for any number of {@link CliUnit}s.
 *
 * <pre>{@code
 * try (CliEngine engine = CliEngine.builder(Path.of("/var/lib/waybill")).inheritEnvironment("AWS_*").build()) {
 *     Unit network = engine.unit("network", Source.of(Path.of("infra")))
 *             .path("network")
 *             .backend(Backend.s3("acme-state", "network.tfstate", "eu-west-1"))
 *             .build();
 *     Outputs outputs = network.run(UnitRequest.apply(Approval.refusingDestruction())).outputs();
 * }
 * }</pre>
 *
 * <p>It needs Terraform 1.5 or OpenTofu 1.6 or later, on Linux or macOS. A module runs with this process's rights, so
 * run only modules that you trust with them. Thread-safe; work happens on the calling threads.
 */
public final class CliEngine implements AutoCloseable {
    private final Host host;

    private CliEngine(Builder builder) {
        Map<String, String> environment =
                Map.copyOf(ChildEnvironment.inherit(builder.parentEnvironment, builder.inherited));
        String searchPath = environment.getOrDefault("PATH", "");
        Clock clock = builder.clock;
        host = new Host(
                builder.directory,
                environment,
                new Binaries(builder.binary, builder.binaries, searchPath),
                Programs.find("setsid", searchPath),
                new Supervisor(clock, builder.gracePeriod),
                builder.refusesLocalState,
                clock);
    }

    /**
     * Starts an engine that keeps working copies, held plans and providers in a directory, which is made on first use.
     * Keep it between runs, outside any source: it is the units' memory. Several processes may share it.
     */
    public static Builder builder(Path directory) {
        SameRelease.require();
        return new Builder(directory);
    }

    /**
     * Starts a unit. The name is its identity within the engine's directory: a unit built later under the same name
     * takes over its working copy, its held plan and the knowledge of where its state was.
     */
    public CliUnit.Builder unit(String name, Source source) {
        return new CliUnit.Builder(this, name, source);
    }

    /** Interrupts each running Terraform once and waits for it to save its state. Later requests fail. */
    @Override
    public void close() {
        host.supervisor().close();
    }

    LocalUnit unitOf(UnitDescription description, Source source) {
        return new LocalUnit(host, description, source);
    }

    StoredDocument settledMarkOf(String unit) {
        return UnitDirectory.settledMark(host.directoryOf(unit));
    }

    /** Collects an engine's settings. Not thread-safe. */
    public static final class Builder {
        private final Path directory;
        private final Map<String, String> binaries = new HashMap<>();
        private final List<String> inherited = new ArrayList<>(ChildEnvironment.ALWAYS_INHERITED);
        private List<String> binary = Binaries.USUAL;
        private Map<String, String> parentEnvironment = System.getenv();
        private Duration gracePeriod = Duration.ofMinutes(5);
        private Clock clock = Clock.systemUTC();
        private boolean refusesLocalState;

        private Builder(Path directory) {
            this.directory = directory.toAbsolutePath().normalize();
        }

        /** The program to run: a name on the PATH, such as {@code tofu}, or a path. By default it is {@code terraform}, or {@code tofu} where there is none. */
        public Builder binary(String program) {
            this.binary = List.of(requireNonNull(program, "program"));
            return this;
        }

        /** The program for units that ask for exactly this {@linkplain CliUnit.Builder#terraformVersion version}, whatever its own. */
        public Builder binary(String version, String program) {
            binaries.put(requireNonNull(version, "version"), requireNonNull(program, "program"));
            return this;
        }

        /**
         * Passes more of this process's environment to Terraform; a name that ends in {@code *} is a prefix. Without
         * this it sees only {@code PATH}, {@code HOME}, {@code TMPDIR}, {@code TF_CLI_CONFIG_FILE} and the proxy and
         * certificate variables. {@code TF_CLI_ARGS} and its like are never passed.
         */
        public Builder inheritEnvironment(String... names) {
            inherited.addAll(List.of(names));
            return this;
        }

        /** The environment to inherit from, in place of this process's. */
        public Builder parentEnvironment(Map<String, String> environment) {
            this.parentEnvironment = Map.copyOf(environment);
            return this;
        }

        /** How long an interrupted Terraform gets to save its state before it is killed; five minutes by default. */
        public Builder gracePeriod(Duration gracePeriod) {
            this.gracePeriod = Durations.positive("The grace period", gracePeriod);
            return this;
        }

        /**
         * Whether to refuse, before anything is planned, a unit whose state would be kept on this machine. Choose it
         * where the disk may not outlive the process, as in a container. By default such a unit runs.
         */
        public Builder refuseLocalState(boolean refuse) {
            this.refusesLocalState = refuse;
            return this;
        }

        /** The clock for requests' timeouts and locks' ages. */
        public Builder clock(Clock clock) {
            this.clock = requireNonNull(clock, "clock");
            return this;
        }

        /** Makes the engine, without writing anything or looking for the program. */
        public CliEngine build() {
            return new CliEngine(this);
        }
    }
}
