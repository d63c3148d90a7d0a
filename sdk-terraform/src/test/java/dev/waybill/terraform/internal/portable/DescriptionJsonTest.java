package dev.waybill.terraform.internal.portable;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.terraform.BackendChange;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.Hooks;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.description.UnitDescription.Variables;
import dev.waybill.terraform.internal.description.UnitOptions;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DescriptionJsonTest {
    @Test
    void everyComponentTravelsAndSecretsStaySecret() {
        UnitOptions options = new UnitOptions();
        options.path = "app";
        options.version = Optional.of("1.9");
        options.onBackendChange = BackendChange.COPY_STATE;
        options.workspace = "prod";
        options.targets = List.of("a.b");
        options.notInputs.add("*.md");
        options.parallelism = 3;
        options.lockTimeout = Duration.ofSeconds(5);
        options.upgrade = true;
        options.lockToForce = Optional.of("lock");
        BackendBlock backend = new BackendBlock("s3", null, Map.of(), true)
                .with("secret_key", Secret.of("hidden"))
                .with("use_lockfile", true)
                .with("endpoints", new BackendBlock.Unparsed("{ s3 = 1 }"))
                .with("assume_role", new BackendBlock.Unparsed(Secret.of("{ arn = 2 }")));
        Inputs values = Inputs.builder()
                .put("dotted.name", Map.of("n", 1.5))
                .put("nothing", null)
                .putSensitive("list", List.of("quiet"))
                .build();
        UnitDescription unit = options.describe(
                "team/app",
                backend,
                List.of(Variables.ofFile("a.tfvars"), new Variables(Optional.empty(), values)),
                Inputs.of(Map.of("TOKEN", Secret.of("token"))),
                Optional.of(Secret.of("credentials {}")),
                new Hooks(Map.of("preinit", "true"), Map.of(), List.of(), List.of(), List.of(), false));

        Value json = Json.parse(DescriptionJson.write(unit).toJson());
        UnitDescription arrived = DescriptionJson.read(json);

        assertThat(arrived).isEqualTo(unit);
        assertThat(arrived.digestWith(Inputs.empty())).isEqualTo(unit.digestWith(Inputs.empty()));
        assertThat(arrived.secrets(Inputs.empty())).contains("hidden", "{ arn = 2 }", "quiet", "token");
        assertThat(json.asMap().keySet())
                .containsExactlyInAnyOrderElementsOf(Stream.of(UnitDescription.class.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList());
    }
}
