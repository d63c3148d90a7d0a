package dev.waybill.terraform.internal.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Secret;
import dev.waybill.core.Yaml;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.UnitDescription;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ManifestSpecTest {
    private static final BackendBlock BACKEND = new BackendBlock("consul", null, Map.of(), false);

    private final ManifestSpec spec = ManifestReader.read(Yaml.standard().parse("""
            apiVersion: infra.contrib.fluxcd.io/v1alpha2
            kind: Terraform
            metadata: {name: db, namespace: team}
            spec:
              interval: 1m
              path: ./modules/db
              sourceRef: {kind: GitRepository, name: infra}
              tfstate: {forceUnlock: "yes", lockIdentifier: 4f2a}
              backendConfigsFrom: [{kind: Secret, name: access}]
              runnerPodTemplate: {spec: {envFrom: [{prefix: CLOUD_, secretRef: {name: access}}]}}
              vars: [{name: size, value: 3}]
              varsFrom: [{kind: Secret, name: inputs}]
              tfVarsFiles: [prod.tfvars]
            """, "db.yaml"));

    @Test
    void aManifestIsDescribedWithNoEngineAndShowsNoSecret() {
        Secret secret = Secret.of("hunter2");

        UnitDescription unit =
                spec.describe(BACKEND, reference -> Optional.of(Inputs.of(Map.of("key", secret))), false);

        assertThat(unit.name()).isEqualTo("team/db");
        assertThat(unit.path()).isEqualTo("modules/db");
        assertThat(unit.lockToForce()).contains("4f2a");
        assertThat(unit.backend().settings()).isEqualTo(Map.of("key", secret));
        assertThat(unit.environment()).isEqualTo(Inputs.of(Map.of("CLOUD_key", secret)));
        assertThat(unit.variables())
                .containsExactly(
                        new UnitDescription.Variables(Optional.empty(), Inputs.of(Map.of("size", 3, "key", secret))),
                        UnitDescription.Variables.ofFile("prod.tfvars"));
        assertThat(unit.toString()).doesNotContain("hunter2");
    }

    @Test
    void onlyTheStateCanBeReachedWhenAVariablesSourceIsGone() {
        ManifestObjects objects = reference ->
                Optional.of(Inputs.empty()).filter(found -> reference.name().equals("access"));

        assertThat(spec.describe(BACKEND, objects, true)
                        .variables()
                        .get(0)
                        .values()
                        .names())
                .containsExactly("size");
        assertThatThrownBy(() -> spec.describe(BACKEND, objects, false)).hasMessageContaining("team/inputs");
    }
}
