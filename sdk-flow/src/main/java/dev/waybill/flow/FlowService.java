package dev.waybill.flow;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import dev.waybill.flow.internal.database.Database;
import dev.waybill.flow.internal.database.RequestKey;
import dev.waybill.flow.internal.database.RequestRow;
import dev.waybill.flow.internal.database.RequestTable;
import dev.waybill.flow.internal.service.Driver;
import dev.waybill.flow.internal.service.Election;
import dev.waybill.pipeline.Resource;
import dev.waybill.tfe.webhooks.InvalidSignatureException;
import dev.waybill.tfe.webhooks.NotificationPayload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Keeps requests in a database and takes them through their {@link Flow}s, across restarts and replicas.
 *
 * <pre>{@code
 * try (FlowService service = FlowService.builder(dataSource).add(flow).start()) {
 *     service.submit("database", request);
 * }
 * }</pre>
 *
 * <p>Any replica takes any call. One at a time steps a Promise's requests, so that they all share its plans and runs;
 * if it dies, another carries on. An empty namespace is {@code default}. It needs the artifact {@code
 * com.github.kagkarlsson:db-scheduler}.
 *
 * <p>Thread-safe. Each call throws {@link InvalidInputException} for a Promise that has no flow here, and {@link
 * WaybillException} if the database fails. It closes neither its data source nor what its flows use.
 *
 * @since 0.2
 */
public final class FlowService implements AutoCloseable {
    private final Database database;
    private final RequestTable requests;
    private final Map<String, Driver> drivers = new LinkedHashMap<>();
    private final Election election;
    private final AtomicBoolean closed = new AtomicBoolean();

    private FlowService(Builder builder, Database database) {
        this.database = database;
        this.requests = new RequestTable(database);
        Consumer<SubmittedRequest> listener = builder.listener;
        builder.flows.forEach((promise, flow) ->
                drivers.put(promise, new Driver(promise, flow::step, flow::wake, database, listener)));
        this.election = new Election(database, List.copyOf(drivers.values()), builder.threads, builder.takeoverTime);
    }

    /**
     * Begins describing a service on PostgreSQL or HSQLDB. When it starts, it creates its tables if they are missing.
     * Their names start with {@code waybill_}.
     */
    public static Builder builder(DataSource dataSource) {
        requireNonNull(dataSource, "dataSource");
        return new Builder(() -> Database.open(dataSource));
    }

    /**
     * Begins describing a service for one process, on an embedded database in this directory. It needs the artifact
     * {@code org.hsqldb:hsqldb}.
     */
    public static Builder builder(Path directory) {
        requireNonNull(directory, "directory");
        return new Builder(() -> Database.embedded(directory));
    }

    /**
     * Stores the request, which is on disk when this returns, and replaces any earlier version even in the middle of a
     * step. Submitting an unchanged request that is blocked, or whose phase is final, checks and runs it again.
     *
     * @throws InvalidInputException if its name or namespace is not valid, or it has more than 1 MiB of JSON
     */
    public RequestStatus submit(String promise, Resource request) {
        Driver driver = driver(promise);
        RequestStatus status = requests.submit(RequestKey.valid(promise, request), request);
        driver.nudge();
        return status;
    }

    /** The latest status, without sensitive outputs; empty if the request was never submitted, or its deletion is complete. */
    public Optional<RequestStatus> status(String promise, String namespace, String name) {
        driver(promise);
        return requests.find(RequestKey.of(promise, namespace, name)).map(RequestRow::status);
    }

    /** Every request of the Promise, sorted by namespace and name, and without sensitive outputs. */
    public List<SubmittedRequest> list(String promise) {
        driver(promise);
        return requests.list(promise);
    }

    /**
     * Approves the {@link RequestStatus#plan()} that the request waits with.
     *
     * @throws InvalidInputException if it does not wait with the plan of this id
     */
    public void approve(String promise, String namespace, String name, String planId) {
        Driver driver = driver(promise);
        requests.approve(RequestKey.of(promise, namespace, name), planId);
        driver.nudge();
    }

    /**
     * Has the request's resources destroyed, and then forgets it. This returns without waiting. If the deletion is refused
     * or fails, the request stays with that status, and another call tries again.
     *
     * @return false if there is no such request
     */
    public boolean delete(String promise, String namespace, String name) {
        Driver driver = driver(promise);
        boolean known = requests.delete(RequestKey.of(promise, namespace, name));
        driver.nudge();
        return known;
    }

    /**
     * Takes a workspace's notification, and has the requests that wait for runs look at once. Nothing that it says is
     * believed, and polling goes on without it.
     *
     * @param signature the header {@value NotificationPayload#SIGNATURE_HEADER}
     * @return the notification
     * @throws InvalidSignatureException unless the body was signed with the key
     */
    public NotificationPayload wake(byte[] body, @Nullable String signature, Secret key) {
        NotificationPayload notification = NotificationPayload.verify(body, signature, key);
        if (!notification.isVerification()) {
            drivers.values().forEach(Driver::wake);
        }
        return notification;
    }

    /** Whether the service is open and its database answers. */
    public boolean isHealthy() {
        return !closed.get() && database.answers();
    }

    /** Waits up to half a minute for the steps under way, and hands over to another replica. Runs go on, and are picked up again. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            election.close();
            database.close();
        }
    }

    private Driver driver(String promise) {
        if (closed.get()) {
            throw new WaybillException("This FlowService is closed. Start another.");
        }
        return Optional.ofNullable(drivers.get(promise))
                .orElseThrow(() -> new InvalidInputException("There is no flow of the Promise " + Text.quote(promise)
                        + ". This service has " + drivers.keySet() + "."));
    }

    /** Describes a service. Each setter throws {@link InvalidInputException} for a bad value. Not thread-safe. */
    public static final class Builder {
        private static final Duration SHORTEST_TAKEOVER = Duration.ofSeconds(1);

        private final Supplier<Database> database;
        private final Map<String, Flow> flows = new LinkedHashMap<>();
        private Consumer<SubmittedRequest> listener = request -> {};
        private int threads = 4;
        private Duration takeoverTime = Duration.ofSeconds(20);

        private Builder(Supplier<Database> database) {
            this.database = database;
        }

        /** Adds a Promise's flow. */
        public Builder add(Flow flow) {
            if (flows.putIfAbsent(flow.promise(), flow) != null) {
                throw new InvalidInputException("The flow of " + flow.promise() + " is added twice. Keep one.");
            }
            return this;
        }

        /**
         * Hears each change that a step makes to a status, once it is stored, on the replica and the thread that took the
         * step. It alone gets sensitive outputs. A crash can lose a call, and what it throws is logged.
         */
        public Builder listener(Consumer<SubmittedRequest> listener) {
            this.listener = requireNonNull(listener, "listener");
            return this;
        }

        /** How many steps are taken at once; four by default. No step waits for a run, so few are needed. */
        public Builder threads(int threads) {
            if (threads < 1) {
                throw new InvalidInputException("A service needs at least 1 thread, not " + threads + ".");
            }
            this.threads = threads;
            return this;
        }

        /** How long a replica may be silent before its work is taken over, which can take half as long again; 20 seconds by default. */
        public Builder takeoverTime(Duration time) {
            if (time.compareTo(SHORTEST_TAKEOVER) < 0 || time.compareTo(Duration.ofDays(1)) > 0) {
                throw new InvalidInputException(
                        "The takeover time must be from a second to a day, but is " + time + ".");
            }
            this.takeoverTime = time;
            return this;
        }

        /**
         * Opens the database and carries on with whatever it holds.
         *
         * @throws WaybillException if an artifact is missing, or the database is of another kind or from a newer Waybill
         */
        public FlowService start() {
            if (flows.isEmpty()) {
                throw new InvalidInputException("A FlowService needs a flow. Call add(flow).");
            }
            Database opened = database.get();
            try {
                return new FlowService(this, opened);
            } catch (NoClassDefFoundError missing) {
                opened.close();
                throw new WaybillException(
                        "A FlowService needs the artifact com.github.kagkarlsson:db-scheduler. Add it.", missing);
            }
        }
    }
}
