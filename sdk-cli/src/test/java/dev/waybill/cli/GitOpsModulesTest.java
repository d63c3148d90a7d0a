package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Where {@code gitops} finds a Terraform-Operator object's module. */
class GitOpsModulesTest {
    @RegisterExtension
    final Gitea gitea = new Gitea();

    @Test
    void aKeyInScmAuthMethodsOpensAnSshAddressAndAnInlineModuleNeedsNoSource(@TempDir Path directory)
            throws IOException {
        gitea.commit("main.tf", "output \"from\" { value = \"git\" }");
        Path manifests = Files.writeString(directory.resolve("objects.yaml"), """
                kind: Secret
                metadata: {name: git}
                stringData: {id_rsa: %s, known_hosts: %s}
                ---
                apiVersion: tf.galleybytes.com/v1beta1
                kind: Terraform
                metadata: {name: fetched}
                spec:
                  terraformModule: {source: "%s?ref=main"}
                  scmAuthMethods: [{host: "%s", git: {ssh: {sshKeySecretRef: {name: git}}}}]
                ---
                apiVersion: tf.isaaguilar.com/v1alpha1
                kind: Terraform
                metadata: {name: inline}
                spec: {terraformModuleInline: 'output "from" { value = "manifest" }'}
                """.formatted(
                        Value.of(Gitea.sshKey().reveal()).toJson(),
                        Value.of(Gitea.knownHosts()).toJson(),
                        gitea.sshUrl(),
                        URI.create(gitea.sshUrl()).getHost()));
        Path state = directory.resolve("state");

        Invocation run = Invocation.in(
                System.getenv(),
                "gitops",
                "--once",
                "--manifests",
                manifests,
                "--state",
                state,
                "--binary",
                Needs.program("terraform"));

        assertThat(run.exit()).as(run.output()).isZero();
        assertThat(state.resolve("default/fetched.tfstate")).content().contains("\"git\"");
        assertThat(state.resolve("default/inline.tfstate")).content().contains("\"manifest\"");
    }
}
