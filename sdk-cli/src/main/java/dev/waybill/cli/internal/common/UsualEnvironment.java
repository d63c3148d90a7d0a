package dev.waybill.cli.internal.common;

import dev.waybill.terraform.CliEngine;
import java.util.List;

/** Whoever starts a command expects the usual providers and backends to find their credentials and workload identity. */
public final class UsualEnvironment {
    public static final String HELP =
            "Pass on this variable, or PREFIX*, as well as those of AWS, Azure, Google, Consul and Kubernetes.";

    private static final List<String> NAMES = List.of(
            "AWS_*",
            "ARM_*",
            "AZURE_*",
            "GOOGLE_*",
            "CONSUL_*",
            "KUBE_*",
            "KUBERNETES_SERVICE_*",
            "TF_TOKEN_*",
            "SSH_AUTH_SOCK");

    private UsualEnvironment() {}

    public static void passOn(CliEngine.Builder engine, List<String> others) {
        NAMES.forEach(engine::inheritEnvironment);
        others.forEach(engine::inheritEnvironment);
    }
}
