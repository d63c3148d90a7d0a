package dev.waybill.flow.internal.engine;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.internal.Masker;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.core.internal.Text;
import dev.waybill.flow.SecretLookup;
import dev.waybill.flow.internal.files.RootFiles;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.request.SecretMarker;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Turns references into secrets, and keeps none. */
public record Secrets(@Nullable SecretLookup lookup) {
    /**
     * Each variable's secret.
     *
     * @throws InvalidInputException if one cannot be had
     */
    public Inputs require(Map<String, SecretMarker> variables) {
        Inputs.Builder secrets = Inputs.builder();
        variables.forEach((variable, marker) -> {
            if (lookup == null) {
                throw new InvalidInputException(
                        "The request refers to a secret, but the flow cannot look one up. Call secrets(...) on its builder.");
            }
            secrets.put(
                    variable,
                    find(marker)
                            .orElseThrow(() -> new InvalidInputException("The secret " + Text.quote(marker.reference())
                                    + " was not found for the namespace " + marker.namespace() + ".")));
        });
        return secrets.build();
    }

    /** Those that can be had. Terraform will name the file of any other, and so blame the right request. */
    public Inputs available(Map<String, SecretMarker> variables) {
        Inputs.Builder secrets = Inputs.builder();
        variables.forEach((variable, marker) -> {
            try {
                find(marker).ifPresent(secret -> secrets.put(variable, secret));
            } catch (RuntimeException unavailable) {
                LoggerFactory.getLogger(Secrets.class)
                        .warn(
                                "The lookup of a secret failed with {}",
                                unavailable.getClass().getName());
            }
        });
        return secrets.build();
    }

    /** Those of every request in a root. */
    Inputs ofRoot(Source source, String directory) {
        if (lookup == null) {
            return Inputs.empty();
        }
        try (TempDirectory checkout = TempDirectory.create("waybill-flow-")) {
            source.checkOut(Source.Target.of(checkout.path()));
            return available(RootFiles.read(checkout.path().resolve(directory)).secrets());
        }
    }

    public static Masker maskerOf(Inputs secrets) {
        return new Masker(secrets.names().stream()
                .map(secrets::reveal)
                .flatMap(Masker::leaves)
                .toList());
    }

    private Optional<Secret> find(SecretMarker marker) {
        return lookup == null
                ? Optional.empty()
                : lookup.find(SecretLookup.Reference.of(
                        marker.promise(), marker.namespace(), marker.request(), marker.reference()));
    }
}
