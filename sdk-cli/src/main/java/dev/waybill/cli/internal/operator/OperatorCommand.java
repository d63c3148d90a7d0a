package dev.waybill.cli.internal.operator;

import dev.waybill.cli.internal.common.Clusters;
import dev.waybill.cli.internal.common.TerraformKinds;
import dev.waybill.cli.internal.common.UsualEnvironment;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.TerraformControllers;
import dev.waybill.kubernetes.TfeControllers;
import dev.waybill.kubernetes.WaybillOperator;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs the controllers until the process is told to stop. */
@Command(
        name = "operator",
        mixinStandardHelpOptions = true,
        description = "Runs the controllers of every kind that is installed in the cluster that KUBECONFIG names.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public class OperatorCommand implements Callable<Integer> {
    private static final String HCP = "hcp";
    private static final String TF_CONTROLLER = "tf-controller";
    private static final String TERRAFORM_OPERATOR = "terraform-operator";
    private static final Map<String, List<String>> FAMILIES = Map.of(
            HCP,
            List.of("app.terraform.io/v1alpha2"),
            TF_CONTROLLER,
            List.of("infra.contrib.fluxcd.io/v1alpha2"),
            TERRAFORM_OPERATOR,
            List.of("tf.galleybytes.com/v1beta1", "tf.isaaguilar.com/v1alpha2", "tf.isaaguilar.com/v1alpha1"));

    private final Map<String, String> environment;

    @Spec
    CommandSpec command;

    @Option(names = "--tfe", paramLabel = "ADDRESS", description = "The server for the HCP kinds.")
    @Nullable
    URI address;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "A namespace to watch; all of them by default.")
    List<String> namespaces = new ArrayList<>();

    @Option(names = "--selector", paramLabel = "LABELS", description = "Handles only the objects that match.")
    @Nullable
    String selector;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "FAMILY",
            description = "hcp, tf-controller or terraform-operator.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--lease",
            paramLabel = "[NAMESPACE/]NAME",
            description = "Works only while holding this Lease, by default in the first --namespace.")
    @Nullable
    String lease;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "Serves /healthz, /readyz and /metrics, on every interface.")
    @Nullable
    Integer port;

    @Option(
            names = "--resync",
            paramLabel = "SECONDS",
            description = "The pause before an unchanged object is checked again.")
    @Nullable
    Integer resyncSeconds;

    @Option(names = "--in-cluster", description = "Uses the pod's service account in place of KUBECONFIG.")
    boolean inCluster;

    @Option(
            names = "--work-dir",
            paramLabel = "DIR",
            description = "Where Terraform works; a temporary directory by default.")
    @Nullable
    Path workDirectory;

    @Option(
            names = "--terraform",
            paramLabel = "BINARY",
            description = "The program for the Terraform kinds; by default terraform, or else tofu.")
    @Nullable
    String terraform;

    @Option(names = TerraformKinds.CROSS_NAMESPACE_FLAG, description = TerraformKinds.CROSS_NAMESPACE_HELP)
    boolean crossNamespace;

    @Option(names = "--env", paramLabel = "NAME", description = UsualEnvironment.HELP)
    List<String> passedOn = new ArrayList<>();

    @ArgGroup(exclusive = false, heading = "To run Terraform in Jobs, and not in this process:%n")
    @Nullable
    JobOptions jobs;

    public OperatorCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Returns once the thread is interrupted or the process signalled, and the operator has stopped. */
    @Override
    public Integer call() {
        return Signals.interrupting(this::operate);
    }

    /** The server for the HCP kinds when {@code --tfe} names none. */
    protected URI defaultServer() {
        throw new InvalidInputException("The HCP kinds need a server, and there is no default. Give --tfe ADDRESS,"
                + " or leave them out with --only tf-controller,terraform-operator.");
    }

    private int operate() {
        if (!FAMILIES.keySet().containsAll(only)) {
            throw new InvalidInputException("--only takes hcp, tf-controller and terraform-operator, and not " + only);
        }
        if (jobs != null && (terraform != null || !passedOn.isEmpty())) {
            throw new InvalidInputException("--terraform and --env are for Terraform in this process. A Job takes its"
                    + " program from its image, and its variables from --job-template.");
        }
        try (KubernetesClient client = inCluster ? Clusters.ofPod(environment) : Clusters.ofKubeconfig(environment)) {
            List<String> hcpKinds = installed(client, HCP);
            try (WorkDirectory work = WorkDirectory.of(workDirectory, this::say)) {
                WaybillOperator.Builder operator = settings(client);
                if (!hcpKinds.isEmpty()) {
                    operator.add(TfeControllers.builder(address == null ? defaultServer() : address)
                            .kinds(hcpKinds.toArray(String[]::new))
                            .build());
                }
                addTerraform(operator, client, work.path());
                runUntilInterrupted(operator);
            }
        }
        return 0;
    }

    private void addTerraform(WaybillOperator.Builder operator, KubernetesClient client, Path directory) {
        boolean tfController = !installed(client, TF_CONTROLLER).isEmpty();
        boolean terraformOperator = !installed(client, TERRAFORM_OPERATOR).isEmpty();
        if (tfController || terraformOperator) {
            TerraformControllers.Builder controllers = TerraformControllers.builder(directory)
                    .tfController(tfController)
                    .terraformOperator(terraformOperator)
                    .allowCrossNamespaceReferences(crossNamespace)
                    .engine(engine -> {
                        Optional.ofNullable(terraform).ifPresent(engine::binary);
                        UsualEnvironment.passOn(engine, passedOn);
                    });
            if (jobs != null) {
                jobs.applyTo(controllers);
            }
            if (!inCluster) {
                controllers.kubeconfig(Path.of(environment.getOrDefault("KUBECONFIG", "")));
            }
            operator.add(controllers.build());
        }
    }

    /** The kinds of a family that was asked for. */
    private List<String> installed(KubernetesClient client, String family) {
        if (!only.isEmpty() && !only.contains(family)) {
            return List.of();
        }
        List<String> apiVersions = FAMILIES.getOrDefault(family, List.of());
        List<String> kinds = apiVersions.stream()
                .flatMap(apiVersion -> Clusters.kindsOf(client, apiVersion).stream())
                .distinct()
                .toList();
        if (kinds.isEmpty()) {
            String missing = "The cluster has no kind of " + String.join(" or ", apiVersions)
                    + "; its CRDs are under sdk-kubernetes/deploy.";
            if (!only.isEmpty()) {
                throw new WaybillException(missing);
            }
            say(missing);
        }
        return kinds;
    }

    private WaybillOperator.Builder settings(KubernetesClient client) {
        WaybillOperator.Builder operator = WaybillOperator.builder(client);
        namespaces.forEach(operator::namespace);
        if (selector != null) {
            operator.labelSelector(selector);
        }
        if (port != null) {
            operator.endpoint(new InetSocketAddress(port));
        }
        if (resyncSeconds != null) {
            operator.resync(Duration.ofSeconds(resyncSeconds));
        }
        if (lease != null) {
            int slash = lease.indexOf('/');
            if (slash < 0 && namespaces.isEmpty()) {
                throw new InvalidInputException("--lease needs a namespace. Give it as NAMESPACE/NAME.");
            }
            operator.leaderElection(
                    slash < 0 ? namespaces.get(0) : lease.substring(0, slash), lease.substring(slash + 1));
        }
        return operator;
    }

    private void runUntilInterrupted(WaybillOperator.Builder settings) {
        try (WaybillOperator operator = settings.start()) {
            say((operator.isLeading() ? "Watching " : "Standing for the lead of ")
                    + (namespaces.isEmpty() ? "every namespace" : String.join(", ", namespaces)) + ".");
            new CountDownLatch(1).await();
        } catch (InterruptedException stopRequested) {
            say("Stopped.");
        }
    }

    protected final void say(String line) {
        command.commandLine().getOut().println(line);
    }
}
