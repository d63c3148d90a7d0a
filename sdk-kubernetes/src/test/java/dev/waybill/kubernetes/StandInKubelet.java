package dev.waybill.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;

/**
 * Takes the place of the scheduler and the kubelet for one namespace: binds each pod, runs its containers in
 * {@link PodSandbox}es, stops a deleted pod with SIGTERM, and writes the statuses that those two would.
 */
final class StandInKubelet implements AutoCloseable {
    static final ResourceType POD = new ResourceType("v1", "Pod", "pods");

    private final KubernetesClient admin;
    private final Cluster cluster;
    private final String namespace;
    private final Path directory;
    private final Map<String, Path> images;
    private final Map<String, RunningPod> pods = new ConcurrentHashMap<>();
    private final List<Throwable> faults = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile boolean closed;

    /** @param images for each name, a directory whose children are laid over the root of a container */
    StandInKubelet(TestCluster tenant, Path directory, Map<String, Path> images) {
        admin = tenant.admin;
        cluster = new Cluster(admin);
        namespace = tenant.namespace();
        this.directory = directory;
        this.images = images;
        inBackground(() -> {
            while (!closed) {
                cluster.list(POD, namespace).forEach(this::notice);
                pause();
            }
        });
    }

    /** Every pod that it has seen, as it first saw it. */
    List<Value> specs() {
        return pods.values().stream().map(pod -> pod.spec).toList();
    }

    /** Those in which a container runs now. */
    Collection<RunningPod> running() {
        return pods.values().stream().filter(RunningPod::isRunning).toList();
    }

    /** What the containers have printed, for a failure's message. */
    String logs() {
        StringBuilder all = new StringBuilder(faults.toString());
        pods.values()
                .forEach(
                        pod -> all.append("\n== ").append(pod.name).append('\n').append(pod.log()));
        return all.toString();
    }

    private void notice(Value pod) {
        RunningPod known = pods.computeIfAbsent(pod.get("metadata.uid").asString(), uid -> {
            RunningPod fresh = new RunningPod(pod);
            inBackground(fresh::live);
            return fresh;
        });
        known.deleted |= pod.has("metadata.deletionTimestamp");
        if (known.deleted && known.ended) {
            known.remove();
        }
    }

    private void inBackground(Runnable work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (RejectedExecutionException expected) {
                // A pod was noticed while this was being closed.
            } catch (RuntimeException e) {
                faults.add(e);
            }
        });
    }

    private static void pause() {
        LockSupport.parkNanos(Duration.ofMillis(150).toNanos());
    }

    @Override
    public void close() {
        closed = true;
        threads.shutdown();
        try {
            if (!threads.awaitTermination(1, TimeUnit.MINUTES) || !faults.isEmpty()) {
                throw new AssertionError("The stand-in kubelet failed: " + faults);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** One pod, from its scheduling to its end. */
    final class RunningPod {
        final String name;
        private final Value spec;
        private volatile Optional<Process> container = Optional.empty();
        private volatile boolean deleted;
        private volatile boolean ended;

        private RunningPod(Value spec) {
            this.spec = spec;
            name = spec.get("metadata.name").asString();
        }

        boolean isRunning() {
            return container.filter(Process::isAlive).isPresent();
        }

        /** Ends every process of its container at once, as running out of memory does. */
        void kill() {
            container.ifPresent(sandbox -> PodSandbox.command(sandbox).ifPresent(ProcessHandle::destroyForcibly));
        }

        /** Through the API that draining a node uses. */
        void evict() {
            try {
                admin.pods().inNamespace(namespace).withName(name).evict();
            } catch (KubernetesClientException e) {
                // It may have finished, and been cleaned up, since it was seen running.
                if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                    throw e;
                }
            }
        }

        private void live() {
            try {
                if (spec.has("spec.nodeSelector")) {
                    status(
                            status -> status.with(
                                    "conditions",
                                    List.of(
                                            Map.of(
                                                    "type", "PodScheduled",
                                                    "status", "False",
                                                    "reason", "Unschedulable",
                                                    "message",
                                                            "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector."))));
                } else if (bind()) {
                    runContainers();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                ended = true;
            }
        }

        private boolean bind() {
            Value binding = Value.emptyMap()
                    .with("apiVersion", "v1")
                    .with("kind", "Binding")
                    .with("metadata.name", name)
                    .with("target.name", "stand-in");
            try {
                admin.raw(POD.path(namespace) + "/" + name + "/binding", "POST", binding.toJson());
                return true;
            } catch (KubernetesClientException deletedMeanwhile) {
                return false;
            }
        }

        private void runContainers() throws IOException {
            PodSandbox sandbox = new PodSandbox(admin, spec, directory.resolve(name));
            while (!sandbox.prepareVolumes() && !isStopping()) {
                pause();
            }
            List<Value> done = new ArrayList<>();
            for (Value init :
                    spec.find("spec.initContainers").map(Value::asList).orElse(List.of())) {
                if (run(sandbox, init, "initContainerStatuses", done, "Pending") != 0) {
                    status(status -> status.with("phase", "Failed"));
                    return;
                }
            }
            int code = run(sandbox, spec.get("spec.containers[0]"), "containerStatuses", new ArrayList<>(), "Running");
            status(status -> status.with("phase", code == 0 ? "Succeeded" : "Failed"));
        }

        private int run(PodSandbox sandbox, Value wanted, String field, List<Value> done, String phase)
                throws IOException {
            String image = wanted.get("image").asString();
            Value base = Value.emptyMap()
                    .with("name", wanted.get("name"))
                    .with("image", image)
                    .with("imageID", "")
                    .with("ready", false)
                    .with("restartCount", 0);
            if (!images.containsKey(image)) {
                Value waiting = base.with("state.waiting.reason", "ImagePullBackOff")
                        .with("state.waiting.message", "Back-off pulling image \"" + image + "\"");
                status(status -> status.with(field, done).with(field + "[" + done.size() + "]", waiting));
                while (!isStopping()) {
                    pause();
                }
            }
            if (isStopping()) {
                return -1;
            }
            Process process = sandbox.start(wanted, images.get(image), directory.resolve(name + ".log"));
            container = Optional.of(process);
            Value running = base.with("state.running", Map.of());
            status(status ->
                    status.with("phase", phase).with(field, done).with(field + "[" + done.size() + "]", running));
            int code = supervise(process);
            String log = log();
            done.add(base.with("state.terminated.exitCode", code)
                    .with("state.terminated.reason", code == 0 ? "Completed" : "Error")
                    .with(
                            "state.terminated.message",
                            code == 0 ? null : log.substring(Math.max(0, log.length() - 2048))));
            status(status -> status.with(field, done));
            return code;
        }

        private int supervise(Process process) {
            Optional<Instant> end = Optional.empty();
            while (process.isAlive()) {
                if (closed || end.filter(Instant.now()::isAfter).isPresent()) {
                    kill();
                } else if (deleted
                        && end.isEmpty()
                        && PodSandbox.command(process)
                                .map(ProcessHandle::destroy)
                                .orElse(false)) {
                    end = Optional.of(Instant.now()
                            .plusSeconds(spec.get("spec.terminationGracePeriodSeconds")
                                    .asLong()));
                }
                pause();
            }
            return process.exitValue();
        }

        private boolean isStopping() {
            return deleted || closed;
        }

        private void status(UnaryOperator<Value> change) {
            try {
                Optional<Value> pod;
                do {
                    pod = cluster.find(POD, namespace, name);
                } while (pod.filter(found -> cluster.replaceStatus(
                                        POD, found.with("status", change.apply(found.get("status"))))
                                .isEmpty())
                        .isPresent());
            } catch (WaybillException failure) {
                // A pod that no node has taken is deleted at once, even between the read and the write.
                if (cluster.find(POD, namespace, name).isPresent()) {
                    throw failure;
                }
            }
        }

        private void remove() {
            admin.pods()
                    .inNamespace(namespace)
                    .withName(name)
                    .withGracePeriod(0)
                    .delete();
        }

        private String log() {
            try {
                Path file = directory.resolve(name + ".log");
                return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
