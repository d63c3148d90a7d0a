package dev.waybill.examples.bench.operator;

import dev.waybill.cli.internal.common.Clusters;
import dev.waybill.core.WaybillException;
import dev.waybill.examples.OperatorExample;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RecordedRequest;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Has the operator, in a new JVM with a small heap, create the workspaces of 1,000 objects on a fake server that
 * enforces a rate limit in real time, and then watches the resync begin. The figures come from that server's record.
 */
public final class Main {
    private static final int RATE_LIMIT = 45;
    private static final int HEAP_MEBIBYTES = 512;
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Pattern WORKSPACE_ID = Pattern.compile("ws-[A-Za-z0-9]+");

    private final FakeTfe fake;
    private final Process operator;

    private Main(FakeTfe fake, Process operator) {
        this.fake = fake;
        this.operator = operator;
    }

    /** With {@code --smoke}, has too few objects for the rate to mean anything. */
    public static void main(String[] args) throws IOException, InterruptedException, URISyntaxException {
        String url = System.getenv("WAYBILL_KUBE_URL");
        if (url == null) {
            System.out.println(
                    "The operator benchmark is skipped: it needs the API server of .ci/services, and WAYBILL_KUBE_URL is unset.");
            return;
        }
        boolean smoke = List.of(args).contains("--smoke");
        int size = smoke ? 30 : 1_000;
        System.out.printf(
                "Converging %,d Workspace objects in a heap of %d MiB%s. To save time the server allows %d requests a"
                        + " second, where HCP Terraform allows 30.%n",
                size, HEAP_MEBIBYTES, smoke ? " (smoke run)" : "", RATE_LIMIT);
        try (KubernetesClient cluster = Clusters.ofKubeconfig(System.getenv());
                FakeTfe fake = FakeTfe.builder().rateLimit(RATE_LIMIT).start()) {
            if (!cluster.getMasterUrl().toString().startsWith(url)) {
                throw new WaybillException("KUBECONFIG is not for " + url + ". Load the variables of .ci/services.");
            }
            installCrdIfMissing(cluster);
            try (Fleet fleet = new Fleet(cluster)) {
                fleet.create(size, fake.organization(), fake.token());
                Process operator = startOperator(fake, fleet.namespace, smoke ? 15 : 80);
                try {
                    new Main(fake, operator).measure(fleet, size);
                } finally {
                    operator.destroyForcibly().waitFor();
                }
            }
        }
    }

    private static void installCrdIfMissing(KubernetesClient cluster) throws URISyntaxException {
        var crds = cluster.apiextensions().v1().customResourceDefinitions();
        if (crds.withName("workspaces.app.terraform.io").get() == null) {
            Path classes = Path.of(Main.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            var crd = crds.load(classes.resolve("../../../sdk-kubernetes/deploy/hcp/crds/workspaces.yaml")
                    .toFile());
            crd.create();
            crd.waitUntilCondition(
                    found -> found.getStatus().getConditions().stream()
                            .anyMatch(is -> is.getType().equals("Established")
                                    && is.getStatus().equals("True")),
                    1,
                    TimeUnit.MINUTES);
        }
    }

    private static Process startOperator(FakeTfe fake, String namespace, int resyncSeconds) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + HEAP_MEBIBYTES + "m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OperatorExample.class.getName(),
                        "--only=hcp",
                        "--tfe=" + fake.address(),
                        "--namespace=" + namespace,
                        "--resync=" + resyncSeconds)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private void measure(Fleet fleet, int size) throws InterruptedException {
        await(() -> served(fake.requests("POST", "/workspaces/*/vars")).size() >= size);
        List<RecordedRequest> all = fake.requests();
        List<RecordedRequest> served = served(all);
        double seconds =
                Duration.between(all.get(0).time(), all.get(all.size() - 1).time())
                                .toMillis()
                        / 1000.0;
        double rate = served.size() / seconds;
        System.out.printf("  time to converge          %8.1f s%n", seconds);
        System.out.printf("  requests an object        %8.2f%n", (double) served.size() / size);
        System.out.printf("  requests refused          %8d%n", all.size() - served.size());
        System.out.printf("  requests served a second  %8.1f     the server's limit: %d%n", rate, RATE_LIMIT);
        System.out.printf("  share of the limit        %8.1f %%%n", 100 * rate / RATE_LIMIT);

        // A whole resync would take minutes. The sample's passes have ended once as many again have begun.
        fake.clearRequests();
        int sampleSize = Math.min(100, size / 3);
        await(() -> resynced().size() >= 2 * sampleSize);
        List<String> sample = resynced().subList(0, sampleSize);
        long spent = served(fake.requests()).stream()
                .filter(request -> workspaceOf(request).map(sample::contains).orElse(true))
                .count();
        System.out.printf(
                "  idle requests an object   %8.2f     (over %d objects)%n", (double) spent / sampleSize, sampleSize);
        fleet.requireReady();
    }

    /** The workspaces whose passes have begun, in that order. */
    private List<String> resynced() {
        return served(fake.requests("GET", "/workspaces/*")).stream()
                .flatMap(request -> workspaceOf(request).stream())
                .distinct()
                .toList();
    }

    private static Optional<String> workspaceOf(RecordedRequest request) {
        return WORKSPACE_ID
                .matcher(request.path() + request.query())
                .results()
                .map(MatchResult::group)
                .findFirst();
    }

    private static List<RecordedRequest> served(List<RecordedRequest> requests) {
        return requests.stream().filter(request -> request.status() != 429).toList();
    }

    private void await(BooleanSupplier done) throws InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!done.getAsBoolean()) {
            if (operator.waitFor(250, TimeUnit.MILLISECONDS)) {
                throw new WaybillException("The operator ended with exit code " + operator.exitValue());
            }
            if (Instant.now().isAfter(deadline)) {
                throw new WaybillException("The operator has not got there in " + PATIENCE.toMinutes() + " minutes");
            }
        }
    }
}
