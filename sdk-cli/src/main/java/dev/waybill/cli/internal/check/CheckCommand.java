package dev.waybill.cli.internal.check;

import dev.waybill.cli.internal.common.Clusters;
import dev.waybill.cli.internal.common.TerraformKinds;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.ManifestFiles;
import dev.waybill.core.internal.Text;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Judges {@code Terraform} objects as the controllers would, and only reads. */
@Command(
        name = "check",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Says what a takeover of Terraform objects would accept, warn of and refuse. Changes nothing.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:Every object is accepted, perhaps with warnings",
            "1:One is refused, a file cannot be read, or there is none"
        })
public final class CheckCommand implements Callable<Integer> {
    private final Map<String, String> environment;

    @Option(names = "--manifests", paramLabel = "FILE", description = "A file or folder to read. It can be repeated.")
    List<Path> manifests = new ArrayList<>();

    @Option(names = "--cluster", description = "Read the cluster that KUBECONFIG names.")
    boolean cluster;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "A namespace of the cluster to read; all of them by default.")
    List<String> namespaces = new ArrayList<>();

    @Option(names = "--jobs", description = "Judge for runs in Jobs, as the chart has them, and not in the process.")
    boolean inJobs;

    @Option(names = TerraformKinds.CROSS_NAMESPACE_FLAG, description = TerraformKinds.CROSS_NAMESPACE_HELP)
    boolean crossNamespace;

    @Spec
    CommandSpec spec = CommandSpec.create();

    public CheckCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public Integer call() {
        if (cluster != manifests.isEmpty() || (!cluster && !namespaces.isEmpty())) {
            throw new ParameterException(
                    spec.commandLine(), "Give either --manifests, or --cluster with any --namespace.");
        }
        PrintWriter out = spec.commandLine().getOut();
        List<Verdict> verdicts = new ArrayList<>();
        int unread = 0;
        if (cluster) {
            inCluster().forEach(object -> verdicts.add(judge(object, List.of(), out)));
        }
        for (Path file : manifests.stream()
                .flatMap(path -> ManifestFiles.in(path).stream())
                .toList()) {
            try {
                inFile(file).forEach(object -> verdicts.add(judge(object, List.of(file.toString()), out)));
            } catch (InvalidInputException e) {
                out.println("Not read: " + e.getMessage());
                unread++;
            }
        }
        out.flush();
        if (verdicts.isEmpty() && unread == 0) {
            throw new InvalidInputException("There is no object of kind Terraform in "
                    + (cluster ? namespaces.isEmpty() ? "the cluster" : namespaces : manifests)
                    + ", so nothing was checked.");
        }
        long refused = verdicts.stream().filter(Verdict::isRefused).count();
        long warned = verdicts.stream()
                .filter(verdict -> !verdict.isRefused() && !verdict.warnings().isEmpty())
                .count();
        out.printf(
                "%nFor runs in %s: %d accepted, %d of them with warnings, and %d refused.%n",
                inJobs ? "Jobs" : "the controller's process", verdicts.size() - refused, warned, refused);
        if (unread > 0) {
            out.println("Files that could not be read: " + unread + ".");
        }
        out.flush();
        return refused + unread == 0 ? 0 : 1;
    }

    private Verdict judge(Value object, List<String> file, PrintWriter out) {
        Verdict verdict = Verdict.on(object, inJobs, crossNamespace);
        out.println(nameOf(object) + ": " + verdict.word());
        if (verdict.isRefused() || !verdict.warnings().isEmpty()) {
            print(out, "file", file);
        }
        print(out, "refused", verdict.refusals());
        print(out, "warning", verdict.warnings());
        print(out, "note", verdict.notes());
        return verdict;
    }

    private static List<Value> inFile(Path file) {
        return Yaml.standard().readManifests(file).stream()
                .filter(object -> Verdict.text(object, "kind").orElse("").equalsIgnoreCase("Terraform"))
                .toList();
    }

    private List<Value> inCluster() {
        try (KubernetesClient client = Clusters.ofKubeconfig(environment)) {
            Cluster reader = new Cluster(client);
            List<Value> objects = new ArrayList<>();
            for (ResourceType type : TerraformKinds.servedBy(client)) {
                if (namespaces.isEmpty()) {
                    objects.addAll(reader.listEverywhere(type));
                }
                namespaces.forEach(namespace -> objects.addAll(reader.list(type, namespace)));
            }
            return objects;
        }
    }

    private static String nameOf(Value object) {
        return Text.oneLine("%s/%s (%s)"
                .formatted(
                        Verdict.text(object, "metadata.namespace").orElse("default"),
                        Verdict.text(object, "metadata.name").orElse("?"),
                        Verdict.text(object, "apiVersion").orElse("?")));
    }

    private static void print(PrintWriter out, String label, List<String> findings) {
        findings.forEach(finding -> out.println("  " + label + ": " + finding.replace("\n", "\n    ")));
    }
}
