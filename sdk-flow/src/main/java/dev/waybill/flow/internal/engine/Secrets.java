package dev.waybill.flow.internal.engine;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Masker;
import dev.waybill.core.internal.Text;
import dev.waybill.flow.SecretLookup;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.request.SecretMarker;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns references into secrets, and keeps none. */
public record Secrets(@Nullable SecretLookup lookup) {
    /**
     * Each variable's secret.
     *
     * @throws InvalidInputException if one does not exist
     * @throws LookupFailed if it is not known whether one does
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

    /**
     * Those that exist. Terraform will name the file of any other, and so blame the right request.
     *
     * @throws LookupFailed if it is not known whether one does
     */
    public Inputs existing(Map<String, SecretMarker> variables) {
        return collect(variables, failure -> {
            throw failure;
        });
    }

    /** Those of every request in a root. The handler may throw, or let a secret be left out. */
    Inputs ofRoot(Source source, String directory, Consumer<LookupFailed> onFailure) {
        if (lookup == null) {
            return Inputs.empty();
        }
        return collect(RootSource.configurationIn(source, directory).secrets(), onFailure);
    }

    private Inputs collect(Map<String, SecretMarker> variables, Consumer<LookupFailed> onFailure) {
        Inputs.Builder secrets = Inputs.builder();
        variables.forEach((variable, marker) -> {
            try {
                find(marker).ifPresent(secret -> secrets.put(variable, secret));
            } catch (InvalidInputException refused) {
                // As good as absent.
            } catch (LookupFailed failure) {
                onFailure.accept(failure);
            }
        });
        return secrets.build();
    }

    public static Masker maskerOf(Inputs secrets) {
        return new Masker(secrets.names().stream()
                .map(secrets::reveal)
                .flatMap(Masker::leaves)
                .toList());
    }

    private Optional<Secret> find(SecretMarker marker) {
        SecretLookup.Reference reference =
                SecretLookup.Reference.of(marker.promise(), marker.namespace(), marker.request(), marker.reference());
        try {
            return lookup == null ? Optional.empty() : lookup.find(reference);
        } catch (InvalidInputException refused) {
            throw refused;
        } catch (RuntimeException failure) {
            throw new LookupFailed(reference, failure);
        }
    }

    /** An outage. The lookup's own words are left out, as nothing is known with which to mask them. */
    static final class LookupFailed extends WaybillException {
        private static final long serialVersionUID = 1L;

        LookupFailed(SecretLookup.Reference reference, RuntimeException failure) {
            super("The lookup of the secret " + reference + " failed with "
                    + failure.getClass().getName() + ".");
        }
    }
}
