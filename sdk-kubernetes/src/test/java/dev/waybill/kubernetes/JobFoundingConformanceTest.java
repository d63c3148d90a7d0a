package dev.waybill.kubernetes;

import static dev.waybill.kubernetes.TerraformCluster.FLUX;
import static dev.waybill.kubernetes.TerraformFoundingConformanceTest.join;
import static dev.waybill.kubernetes.TerraformFoundingConformanceTest.moduleFile;
import static dev.waybill.kubernetes.TerraformFoundingConformanceTest.nameOf;
import static dev.waybill.kubernetes.TerraformFoundingConformanceTest.outputsOf;
import static dev.waybill.kubernetes.TerraformFoundingConformanceTest.referencesOf;
import static dev.waybill.kubernetes.TerraformFoundingConformanceTest.typeOf;
import static dev.waybill.kubernetes.TerraformFoundingConformanceTest.withStandIns;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.Disk;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.testing.Needs;
import dev.waybill.testing.Seeds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The founding objects go through plan, approval, apply, outputs, drift and destroy in Jobs. They are changed to wait for
 * approval and to destroy on deletion, and have local stand-ins for their hosts and backends.
 */
class JobFoundingConformanceTest extends JobTenantTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String PLANNED = "TerraformPlannedWithChanges";

    private final Map<String, Set<String>> approved = new HashMap<>();
    private final Set<String> struck = new HashSet<>();
    private List<Value> objects = List.of();
    private Runnable meanwhile = () -> {};

    static LongStream seeds() {
        return Seeds.upTo(1);
    }

    @Test
    void everyFileGoesThroughItsWholeLife() throws IOException {
        jobs.start();
        live(files().stream().flatMap(List::stream).toList());

        for (Value object : objects) {
            assertThat(journalOf(object)).containsExactly("create first", "destroy", "create drifted", "destroy");
            assertThat(approved.get(nameOf(object))).hasSize(2);
            // Applying a held plan plans nothing.
            assertThat(jobs.podsThatBegan(nameOf(object), "apply")).hasSize(3);
            assertThat(jobs.podsThatBegan(nameOf(object), "plan"))
                    .doesNotContainAnyElementsOf(
                            jobs.podsThatBegan(nameOf(object), "apply").subList(0, 2));
        }
    }

    /** Each seed takes one file. Controllers die at a write, and pods are killed or evicted at a Terraform command. */
    @ParameterizedTest
    @MethodSource("seeds")
    void killingControllersAndPodsAppliesNothingTwice(long seed) throws IOException {
        Chaos chaos = new Chaos(new Random(seed * 7919));
        meanwhile = chaos::strike;
        List<List<Value>> files = files();
        live(files.get((int) (seed % files.size())));

        assertThat(struck).isNotEmpty();
        assertThat(chaos.controllers).isGreaterThan(2);
        for (Value object : objects) {
            List<String> journal = journalOf(object);
            // Only an apply that is cut short can leave something to do again, and nothing is made again unapproved.
            int cutShort = (int) jobs.podsThatBegan(nameOf(object), "apply").stream()
                    .filter(struck::contains)
                    .count();
            assertThat(journal).containsSubsequence("create first", "create drifted", "destroy");
            assertThat(journal).hasSizeLessThanOrEqualTo(4 + 2 * cutShort);
            assertThat(journal)
                    .filteredOn(line -> line.startsWith("create"))
                    .hasSizeLessThanOrEqualTo(
                            Math.min(2 + cutShort, approved.get(nameOf(object)).size()));
            assertThat(withoutRepeats(jobs.commands(nameOf(object)).stream()
                            .map(JobCluster.Command::pod)
                            .toList()))
                    .as("pods, which must take turns")
                    .doesNotHaveDuplicates();
        }
    }

    private void live(List<Value> written) throws IOException {
        objects = written.stream().map(this::adapted).toList();
        Files.writeString(directory.resolve("world"), "first");
        Map<String, String> modules = new HashMap<>();
        objects.forEach(object -> modules.put(moduleFile(object), module(object)));
        tenant.commit(modules);
        tenant.apply(join(objects, object -> referencesOf(object, tenant)) + join(objects, Yaml.standard()::write));

        approveUntil(object -> isSettledAt(object, "first"));

        Files.writeString(directory.resolve("world"), "drifted");
        // A dependant hears of it from its dependency's outputs.
        objects.stream().filter(object -> !object.has("spec.varsFrom")).forEach(this::askForARun);
        approveUntil(object -> isSettledAt(object, "drifted"));

        if (struck.isEmpty()) {
            assertThat(objects)
                    .filteredOn(object -> !object.has("spec.varsFrom"))
                    .allMatch(object -> find(object).orElseThrow().has("status.lastDriftDetectedAt"));
        }

        cluster.kube.kubectl(join(objects, Yaml.standard()::write), "delete", "--wait=false", "-f", "-");
        approveUntil(object -> find(object).isEmpty());

        jobs.assertNothingIsLeft();
        objects.forEach(object -> outputsOf(object, tenant)
                .ifPresent(outputs -> assertThat(outputs).isEmpty()));
    }

    /** Does what a person would: approves each plan that is held, and does not wait a minute for a retry. */
    private void approveUntil(Predicate<Value> done) {
        Instant deadline = Instant.now().plus(PATIENCE);
        int pods = 0;
        while (!objects.stream().allMatch(done)) {
            if (jobs.kubelet.specs().size() > pods) {
                pods = jobs.kubelet.specs().size();
                deadline = Instant.now().plus(PATIENCE);
            }
            assertThat(Instant.now())
                    .as(() -> objects.stream().map(this::find).toList().toString())
                    .isBefore(deadline);
            objects.forEach(object -> find(object).ifPresent(this::attendTo));
            for (int i = 0; i < 10; i++) {
                meanwhile.run();
                LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
            }
        }
    }

    private void attendTo(Value object) {
        String name = nameOf(object);
        boolean flux = typeOf(object).equals(FLUX);
        String reason = TestCluster.ready(object, "reason").orElse("");
        Optional<String> plan = object.find("status.plan.pending").map(Value::asString);
        if (reason.equals(PLANNED) && plan.isPresent()) {
            if (approved.computeIfAbsent(name, unused -> new HashSet<>()).add(plan.get()) && flux) {
                tenant.patch(FLUX, name, "spec: {approvePlan: " + plan.get() + "}");
            }
            Map<String, String> action = flux ? Map.of() : tenant.data(ResourceType.CONFIG_MAP, name + "-action");
            if (plan.get().equals(action.get("plan")) && !"apply".equals(action.get("action"))) {
                tenant.patch(ResourceType.CONFIG_MAP, name + "-action", "data: {action: apply}");
            }
        } else if (!flux && TestCluster.ready(object, "status").equals(Optional.of("False")) && !struck.isEmpty()) {
            askForARun(object);
        }
    }

    private void askForARun(Value object) {
        String patch = Value.emptyMap()
                .with(Value.pathOf("metadata", "annotations", "reconcile.fluxcd.io/requestedAt"), Instant.now())
                .toJson();
        String kind = "terraforms." + typeOf(object).apiVersion().replaceFirst("/.*", "");
        cluster.kube.kubectlForEach("", "patch", kind, nameOf(object), "--type=merge", "-p", patch);
    }

    private boolean isSettledAt(Value object, String world) {
        return journalOf(object).contains("create " + world)
                && find(object)
                        .filter(found ->
                                found.find("status.observedGeneration").equals(found.find("metadata.generation")))
                        .flatMap(found -> TestCluster.ready(found, "status"))
                        .equals(Optional.of("True"))
                && outputsOf(object, tenant)
                        .map(outputs -> world.equals(outputs.get("subnet_id")))
                        .orElse(true);
    }

    private Optional<Value> find(Value object) {
        return cluster.find(typeOf(object), nameOf(object));
    }

    private List<String> journalOf(Value object) {
        return tenant.journal().stream()
                .filter(line -> (line + " ").contains(" " + nameOf(object) + " "))
                .map(line -> line.replace(" " + nameOf(object), ""))
                .toList();
    }

    /** What it makes depends on a file outside the module, which stands for the world. */
    private String module(Value object) {
        boolean dependant = object.has("spec.varsFrom");
        String value = dependant ? "var.subnet_id" : "file(\"" + directory.resolve("world") + "\")";
        return tenant.module(nameOf(object), value)
                + "output \"subnet_id\" { value = terraform_data.thing.triggers_replace }\n"
                + (dependant ? "variable \"subnet_id\" {}\n" : "");
    }

    private Value adapted(Value written) {
        Value object = withStandIns(written, tenant, gitea);
        return typeOf(object).equals(FLUX)
                ? object.without("spec.approvePlan")
                        .with("spec.interval", "1h")
                        .with("spec.retryInterval", "300ms")
                        .with("spec.destroyResourcesOnDeletion", true)
                : object.with("spec.applyOnCreate", false).with("spec.applyOnUpdate", false);
    }

    /** The Terraform objects of each file that has any. One whose name an earlier file has gets another, and another path. */
    private static List<List<Value>> files() {
        Set<String> names = new HashSet<>();
        List<List<Value>> files = new ArrayList<>();
        for (Path file : Disk.list(Needs.shared("data/manifests/founding"))) {
            String other = "other" + (char) ('a' + files.size());
            List<Value> objects = Yaml.standard().readManifests(file).stream()
                    .filter(object -> object.get("kind").asString().equals("Terraform"))
                    .map(object -> names.add(nameOf(object))
                            ? object
                            : object.with("metadata.name", nameOf(object) + other)
                                    .with("spec.path", other))
                    .toList();
            if (!objects.isEmpty()) {
                files.add(objects);
            }
        }
        return files;
    }

    private static List<String> withoutRepeats(List<String> all) {
        List<String> changes = new ArrayList<>();
        for (String next : all) {
            if (changes.isEmpty() || !changes.get(changes.size() - 1).equals(next)) {
                changes.add(next);
            }
        }
        return changes;
    }

    /** Replaces each controller that has died, and strikes the first pod and then every third or so. */
    private final class Chaos {
        private final Random random;
        private final Map<String, Integer> strikeAtCommand = new HashMap<>();
        private AtomicInteger writesLeft = new AtomicInteger(-1);
        private Optional<WaybillOperator> operator = Optional.empty();
        int controllers;

        Chaos(Random random) {
            this.random = random;
        }

        void strike() {
            if (writesLeft.get() < 0) {
                operator.ifPresent(WaybillOperator::close);
                // Each life begins with writes that the one before it made too.
                writesLeft = new AtomicInteger(4 + random.nextInt(30 * objects.size()));
                controllers++;
                operator = Optional.of(cluster.start(WaybillOperator.builder(cluster.dyingAfter(writesLeft))
                        .add(jobs.controllers().build())
                        .namespace(cluster.namespace())));
            }
            for (StandInKubelet.RunningPod pod : jobs.kubelet.running()) {
                int at = strikeAtCommand.computeIfAbsent(
                        pod.name, unused -> struck.isEmpty() || random.nextInt(3) == 0 ? random.nextInt(5) : 100);
                long begun = tenant.lines("pod-commands").stream()
                        .filter(line -> line.startsWith(pod.name))
                        .count();
                if (begun >= at && struck.add(pod.name)) {
                    LockSupport.parkNanos(Duration.ofMillis(random.nextInt(300)).toNanos());
                    if (random.nextBoolean()) {
                        pod.kill();
                    } else {
                        pod.evict();
                    }
                }
            }
        }
    }
}
