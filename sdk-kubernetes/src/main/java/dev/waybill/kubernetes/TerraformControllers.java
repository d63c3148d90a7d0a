package dev.waybill.kubernetes;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.kubernetes.internal.job.JobSettings;
import dev.waybill.kubernetes.internal.pass.Kind;
import dev.waybill.kubernetes.internal.source.SourceLimits;
import dev.waybill.kubernetes.internal.terraform.Dialect;
import dev.waybill.kubernetes.internal.terraform.TerraformKind;
import dev.waybill.kubernetes.internal.terraform.TerraformOperatorDialect;
import dev.waybill.kubernetes.internal.terraform.TerraformSettings;
import dev.waybill.kubernetes.internal.terraform.TfControllerDialect;
import dev.waybill.terraform.CliEngine;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The controllers of tf-controller's and Terraform-Operator's kinds, both named {@code Terraform}.
 *
 * <pre>{@code
 * WaybillOperator.builder(kubernetes)
 *         .add(TerraformControllers.builder(Path.of("/var/lib/waybill")).build())
 *         .namespace("payments")
 *         .start();
 * }</pre>
 *
 * <p>Unless {@link Builder#jobImage} is set, Terraform runs as a child of this process. Whoever can write such an object, or
 * a module that one names, can then act with all of this process's rights, so give each tenant a process and a namespace
 * of its own.
 */
public final class TerraformControllers extends Controllers {
    private final TerraformSettings settings;
    private final List<Dialect> dialects;

    private TerraformControllers(TerraformSettings settings, List<Dialect> dialects) {
        this.settings = settings;
        this.dialects = dialects;
    }

    /**
     * Starts controllers that keep working copies, held plans and providers in this directory. No state is kept there,
     * except one that Terraform failed to write to its backend, so it should outlive the process.
     */
    public static Builder builder(Path directory) {
        return new Builder(directory);
    }

    @Override
    List<Kind> kinds(MeterRegistry meters) {
        return dialects.stream()
                .<Kind>map(dialect -> new TerraformKind(dialect, settings, meters))
                .toList();
    }

    /** Collects the settings. Each setter refuses a bad value at once. Not thread-safe. */
    public static final class Builder {
        private final Path directory;
        private boolean tfController = true;
        private boolean terraformOperator = true;
        private Consumer<CliEngine.Builder> engine = defaults -> {};
        private Optional<Path> kubeconfig = Optional.empty();
        private Function<String, GitAccess> gitAccess = url -> GitAccess.anonymous();
        private boolean crossNamespace;
        private Optional<String> jobImage = Optional.empty();
        private Value jobTemplate = Value.emptyMap();
        private int maxJobs = 10;
        private int workers = 4;
        private Duration pollSources = Duration.ofSeconds(30);
        private Duration runTimeout = Duration.ofHours(1);
        private int maxSourceFiles = SourceLimits.STANDARD.maxFiles();
        private long maxSourceBytes = SourceLimits.STANDARD.maxBytes();

        private Builder(Path directory) {
            this.directory = requireNonNull(directory, "directory");
        }

        /** Whether to handle {@code infra.contrib.fluxcd.io}, as by default. */
        public Builder tfController(boolean handle) {
            tfController = handle;
            return this;
        }

        /** Whether to handle whichever of {@code tf.isaaguilar.com} and {@code tf.galleybytes.com} are installed, as by default. */
        public Builder terraformOperator(boolean handle) {
            terraformOperator = handle;
            return this;
        }

        /**
         * Adjusts each engine before it is built: its program, the environment that it passes on, its grace period. It
         * comes set to {@linkplain CliEngine.Builder#refuseLocalState refuse local state}.
         */
        public Builder engine(Consumer<CliEngine.Builder> adjust) {
            engine = requireNonNull(adjust, "adjust");
            return this;
        }

        /**
         * The kubeconfig through which Terraform reaches tf-controller's default backend, a Secret. Without one it uses
         * the pod's service account, so set this outside a pod.
         */
        public Builder kubeconfig(Path file) {
            kubeconfig = Optional.of(file.toAbsolutePath());
            return this;
        }

        /**
         * How to reach the repository in a Terraform-Operator object; anonymously by default. The function is given the
         * URL that the object's author chose, so check the host before answering with credentials.
         */
        public Builder gitAccess(Function<String, GitAccess> forUrl) {
            gitAccess = requireNonNull(forUrl, "forUrl");
            return this;
        }

        /**
         * Whether an object may name a source, a dependency or a Secret of another namespace; by default it is refused.
         * Whoever can write an object can then use any of those that this controller's account may read.
         *
         * @since 0.2
         */
        public Builder allowCrossNamespaceReferences(boolean allow) {
            crossNamespace = allow;
            return this;
        }

        /**
         * Runs Terraform in Kubernetes Jobs, each in its object's namespace and under its service account. {@link #engine}
         * and {@link #kubeconfig} then have no effect.
         *
         * @param image one with {@code java}, {@code git} and {@code terraform} or {@code tofu} on its PATH, and with the
         *     jars of this release in {@code /app/libs}
         * @since 0.2
         */
        public Builder jobImage(String image) {
            if (!image.matches("\\p{Graph}+")) {
                throw new InvalidInputException("The image for Jobs is " + Text.quote(image)
                        + "; give a name such as registry.example/waybill:1");
            }
            jobImage = Optional.of(image);
            return this;
        }

        /**
         * A {@code PodTemplateSpec} for every Job, over which each object's own settings are laid. Its one container, if it
         * has any, is named {@code terraform}. Whoever can read a Job can read it, so it must hold no secret.
         *
         * @since 0.2
         */
        public Builder jobTemplate(Value podTemplate) {
            JobSettings.checkTemplate(podTemplate);
            jobTemplate = podTemplate;
            return this;
        }

        /**
         * How many Jobs may be unfinished at once, in all the watched namespaces together: 10 by default.
         *
         * @since 0.2
         */
        public Builder maxJobs(int limit) {
            requirePositive("maxJobs", limit);
            maxJobs = limit;
            return this;
        }

        /** How many objects of each kind may be handled at once, each running one Terraform: 4 by default. */
        public Builder workers(int count) {
            requirePositive("workers", count);
            workers = count;
            return this;
        }

        /** How often to ask for the revision of a {@code GitRepository} that has no artifact: every 30 seconds by default. */
        public Builder pollSources(Duration every) {
            pollSources = positive("pollSources", every);
            return this;
        }

        /** How long one plan and its apply may take before Terraform is interrupted: an hour by default. */
        public Builder runTimeout(Duration timeout) {
            runTimeout = positive("runTimeout", timeout);
            return this;
        }

        /** The most files and directories in a source: 100,000 by default. */
        public Builder maxSourceFiles(int limit) {
            requirePositive("maxSourceFiles", limit);
            maxSourceFiles = limit;
            return this;
        }

        /** The most bytes in a source, packed or unpacked: 256 MiB by default. */
        public Builder maxSourceBytes(long limit) {
            requirePositive("maxSourceBytes", limit);
            maxSourceBytes = limit;
            return this;
        }

        /** Makes the controllers, without writing anything or looking for the program. */
        public TerraformControllers build() {
            List<Dialect> dialects = new ArrayList<>();
            SourceLimits limits = new SourceLimits(maxSourceFiles, maxSourceBytes);
            if (tfController) {
                dialects.add(new TfControllerDialect(limits, kubeconfig.filter(file -> jobImage.isEmpty())));
            }
            if (terraformOperator) {
                TerraformOperatorDialect.TYPES.forEach(
                        type -> dialects.add(new TerraformOperatorDialect(type, limits, gitAccess)));
            }
            if (dialects.isEmpty()) {
                throw new InvalidInputException("tfController and terraformOperator are both off; leave one on");
            }
            if (jobImage.isEmpty() && !jobTemplate.asMap().isEmpty()) {
                throw new InvalidInputException(
                        "jobTemplate is set, but Terraform would run in this process; set jobImage too");
            }
            Optional<JobSettings> jobs =
                    jobImage.map(image -> JobSettings.of(image, jobTemplate, maxJobs, pollSources));
            return new TerraformControllers(
                    new TerraformSettings(directory, engine, workers, pollSources, runTimeout, crossNamespace, jobs),
                    List.copyOf(dialects));
        }

        private static void requirePositive(String setting, long number) {
            if (number < 1) {
                throw new InvalidInputException(setting + " is " + number + "; give 1 or more");
            }
        }

        private static Duration positive(String setting, Duration duration) {
            if (duration.isNegative() || duration.isZero()) {
                throw new InvalidInputException(setting + " is " + duration + "; give a positive duration");
            }
            return duration;
        }
    }
}
