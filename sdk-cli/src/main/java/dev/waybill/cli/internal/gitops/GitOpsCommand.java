package dev.waybill.cli.internal.gitops;

import static java.util.Objects.requireNonNull;

import dev.waybill.cli.internal.common.TerraformKinds;
import dev.waybill.cli.internal.common.UsualEnvironment;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitSource;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.GraphResult;
import dev.waybill.terraform.ManifestGraph;
import dev.waybill.terraform.Reconciler;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Reconciles {@code Terraform} manifests with the local CLI, once or until it is stopped. */
@Command(
        name = "gitops",
        sortOptions = false,
        description = "Runs tf-controller's and Terraform-Operator's manifests with no cluster.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:No unit failed; a plan may be waiting for approval. With --plan: there are no changes",
            "1:A unit failed, or the input was wrong",
            "3:With --plan: there are changes"
        },
        footer = "For a --source over HTTP, GIT_PASSWORD holds the password or token, and GIT_USERNAME the user.")
public class GitOpsCommand implements Callable<Integer> {
    private static final Duration POLL_SOURCES = Duration.ofSeconds(5);

    @Option(
            names = "--manifests",
            paramLabel = "FILE",
            description = "A file or folder of Terraform, Secret and ConfigMap objects.")
    @Nullable
    Path manifests;

    @Option(
            names = "--source",
            paramLabel = "DIR_OR_URL",
            description = "A folder or Git address (URL?ref=REF) for the source that the manifests name.")
    @Nullable
    String source;

    @Option(
            names = "--source-for",
            paramLabel = "NAME=DIR_OR_URL",
            description = "The same for one of several sources: [[KIND/]NAMESPACE/]NAME.")
    Map<String, String> sources = new LinkedHashMap<>();

    @Option(names = "--one-source", description = "Let --source stand for sources that differ.")
    boolean oneSource;

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Keeps held plans, and the state of units that name no backend.")
    @Nullable
    Path state;

    @Option(names = "--once", description = "Reconcile each unit once and exit.")
    boolean once;

    @Option(names = "--plan", description = "Print each plan with its values and exit. Nothing is applied.")
    boolean plan;

    @Option(names = "--destroy", description = "Destroy the units in reverse order and exit.")
    boolean destroy;

    @Option(names = "--approve", paramLabel = "PLAN_ID", description = "Apply the held plan with this id.")
    List<String> approved = new ArrayList<>();

    @Option(names = "--binary", paramLabel = "PROGRAM", description = "By default terraform, or else tofu.")
    @Nullable
    String binary;

    @Option(
            names = "--binary-for",
            paramLabel = "VERSION=PROGRAM",
            description = "The program for a manifest's terraformVersion.")
    Map<String, String> binaries = new HashMap<>();

    @Option(names = "--env", paramLabel = "NAME", description = UsualEnvironment.HELP)
    List<String> environment = new ArrayList<>();

    @Option(names = TerraformKinds.CROSS_NAMESPACE_FLAG, description = TerraformKinds.CROSS_NAMESPACE_HELP)
    boolean crossNamespace;

    @Option(names = "--verbose", description = "Show Terraform's progress on standard error.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Report report = new Report(spec.commandLine().getOut());
        if (manifests == null && source == null && state == null && !plan) {
            return runWithoutManifests(report);
        }
        if (manifests == null || state == null) {
            throw missingOptions();
        }
        if (plan && !approved.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "--plan applies nothing, so it takes no --approve.");
        }
        checkStateDirectory(state);
        try (CliEngine engine = engine(state)) {
            Map<String, Source> named = new LinkedHashMap<>();
            sources.forEach((name, location) -> named.put(name, sourceAt(location)));
            LocalLookup lookup = new LocalLookup(
                    Optional.ofNullable(source).map(GitOpsCommand::sourceAt), named, state, crossNamespace);
            ManifestGraph.Builder objects = ManifestGraph.builder(engine, lookup);
            Yaml.standard()
                    .readManifests(manifests)
                    .forEach(object -> objects.add(plan ? Preview.harmless(object) : object));
            ManifestGraph graph = objects.build();
            report.printWarnings(graph.manifests());
            lookup.requireUnambiguous(graph.manifests(), oneSource);
            // Terraform leaves a local state, secrets and all, readable by everyone.
            Files.createDirectories(
                    state, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            if (plan) {
                UnaryOperator<UnitRequest> planning = request -> adjust(Preview.planOnly(request));
                GraphResult result = destroy ? graph.destroy(planning) : graph.run(planning);
                report.printPlans(result);
                return Preview.exitCode(result);
            }
            if (once || destroy) {
                GraphResult result = destroy ? graph.destroy(this::adjust) : graph.run(this::adjust);
                boolean noneFailed = report.print(result);
                requireApprovalsToFit(result);
                return noneFailed ? 0 : 1;
            }
            try (Reconciler loop = graph.reconciler(POLL_SOURCES, this::adjust)
                    .listener(report::print)
                    .build()) {
                loop.start();
                new CountDownLatch(1).await(); // On Ctrl-C the engine lets a running Terraform save its state.
            }
            return 0;
        }
    }

    /** What happens when no manifests, source or state are given. Returns the exit code. */
    protected int runWithoutManifests(Report report) throws IOException {
        throw missingOptions();
    }

    private ParameterException missingOptions() {
        return new ParameterException(spec.commandLine(), "Give --manifests and --state.");
    }

    private void checkStateDirectory(Path directory) throws IOException {
        Path existing = directory.toAbsolutePath().normalize();
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        if (!Files.isDirectory(existing)) {
            throw new ParameterException(
                    spec.commandLine(), "--state must be a folder, but " + existing + " is a file.");
        }
        for (String location : Stream.concat(Stream.ofNullable(source), sources.values().stream())
                .toList()) {
            if (Files.isDirectory(Path.of(location))
                    && existing.toRealPath().startsWith(Path.of(location).toRealPath())) {
                throw new ParameterException(
                        spec.commandLine(),
                        "--state " + directory + " lies inside --source " + location
                                + ", which is never written to. Choose a folder outside it.");
            }
        }
    }

    /** A script that approves a plan must not take a void approval for an apply. */
    private void requireApprovalsToFit(GraphResult graph) {
        List<String> unused = new ArrayList<>(approved);
        graph.results().values().forEach(result -> result.plan().ifPresent(made -> unused.remove(made.id())));
        if (!unused.isEmpty()
                && graph.results().values().stream()
                        .anyMatch(result -> result.status().equals(UnitStatus.AWAITING_APPROVAL))) {
            throw new InvalidInputException("--approve " + String.join(", ", unused)
                    + " fits no current plan. Review the plan that is held, and give its whole id.");
        }
    }

    protected final CliEngine engine(Path directory) {
        CliEngine.Builder engine = CliEngine.builder(directory.resolve(".waybill"));
        Optional.ofNullable(binary).ifPresent(engine::binary);
        binaries.forEach(engine::binary);
        UsualEnvironment.passOn(engine, environment);
        return engine.build();
    }

    protected final UnitRequest adjust(UnitRequest request) {
        UnitRequest watched = verbose ? request.withListener(spec.commandLine().getErr()::println) : request;
        Approval own = request.approval();
        return approved.isEmpty() || own.isAutomatic()
                ? watched
                : watched.withApproval(made -> approved.contains(made.id()) ? Decision.approve() : own.decide(made));
    }

    private static Source sourceAt(String location) {
        Path folder = Path.of(location);
        boolean isBareRepository =
                Files.isRegularFile(folder.resolve("HEAD")) && Files.isDirectory(folder.resolve("objects"));
        if (!isBareRepository && (Files.isDirectory(folder) || !location.contains(":"))) {
            return Source.of(folder);
        }
        GitAccess.Builder access = GitAccess.builder();
        Optional.ofNullable(System.getenv("GIT_PASSWORD"))
                .ifPresent(password -> access.credentials(GitCredentials.basic(
                        System.getenv().getOrDefault("GIT_USERNAME", "x-access-token"), Secret.of(password))));
        return GitSource.parse(location, access.build());
    }
}
