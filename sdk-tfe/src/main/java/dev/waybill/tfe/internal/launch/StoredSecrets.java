package dev.waybill.tfe.internal.launch;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.internal.checkpoint.LaunchState;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableCategory;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The sensitive workspace variables that hold a request's sensitive inputs. The server never gives a value back, so each
 * description ends with a digest by which it can be compared.
 */
final class StoredSecrets {
    /** The whole description, as the first release wrote it. */
    private static final String OWNED = "A sensitive input, set by Waybill before each run";

    private final RunPoller poller;
    private final RunRequest request;
    private final Map<String, String> secrets;
    private final String workspaceId;
    private final Map<String, String> descriptions = new HashMap<>();

    StoredSecrets(RunPoller poller, RunRequest request) {
        this.poller = poller;
        this.request = request;
        this.secrets = request.inputs().sensitive();
        this.workspaceId = request.template().workspaceId;
    }

    static boolean isOurs(Variable variable) {
        return variable.description().orElse("").startsWith(OWNED);
    }

    /** Sees to it that a run created now gets the request's values, or fails having changed nothing. */
    void prepare(Workspace workspace) {
        if (request.storesSecrets()
                && workspace.attributes().find("permissions.can-queue-run").equals(Optional.of(Value.of(false)))) {
            throw poller.failure(
                    RunException.Reason.REFUSED,
                    "This token may not queue runs in workspace " + workspaceId
                            + ", so no sensitive input was stored. Give its team the right to plan or apply.");
        }
        Map<String, Variable> stored = read();
        stored.forEach((name, variable) -> {
            if (!isOurs(variable)) {
                throw refusal("already has a variable " + Text.quote(name)
                        + " that Waybill did not make, and a sensitive input would overwrite it."
                        + " Delete the variable, or drop the input.");
            }
        });
        if (request.storesSecrets()) {
            secrets.forEach((name, hcl) -> {
                store(name, hcl, stored.get(name));
                if (!holds(stored.get(name), name)) {
                    noteStored(name);
                }
            });
            return;
        }
        firstDiffering(stored).ifPresent(name -> {
            throw refusal("does not hold this value of the sensitive input " + Text.quote(name)
                    + ". Storing it for a plan would change what later runs apply."
                    + " Apply it, or build the unit with storeSensitiveInputsForPlans(true).");
        });
        List<String> uncompared = stored.values().stream()
                .filter(StoredSecrets::hasNoDigest)
                .map(Variable::key)
                .toList();
        if (!uncompared.isEmpty()) {
            String caveat = "planned with the stored value of " + String.join(", ", uncompared)
                    + ", which cannot be compared with the input until the next apply";
            poller.checkpoint.launch.caveat = caveat;
            poller.report(ProgressEvent.Kind.STATUS, "The run is " + caveat);
        }
    }

    /** Whether the workspace still holds what {@link #prepare} left. */
    boolean areInPlace() {
        return firstDiffering(read()).isEmpty();
    }

    /** The old value cannot be read, so cannot be put back if the run never applies. The caller is told instead. */
    private void noteStored(String name) {
        LaunchState state = poller.checkpoint.launch;
        Set<String> names = new TreeSet<>(state.stored == null ? List.of() : List.of(state.stored.split(", ")));
        names.add(name);
        state.stored = String.join(", ", names);
    }

    private Optional<String> firstDiffering(Map<String, Variable> stored) {
        return secrets.keySet().stream()
                .filter(name -> !holds(stored.get(name), name))
                .findFirst();
    }

    private boolean holds(@Nullable Variable variable, String name) {
        return variable != null
                && ((hasNoDigest(variable) && !request.storesSecrets())
                        || variable.description().equals(Optional.of(descriptionOf(name))));
    }

    private static boolean hasNoDigest(Variable variable) {
        return variable.description().equals(Optional.of(OWNED));
    }

    private String descriptionOf(String name) {
        return descriptions.computeIfAbsent(
                name,
                key -> OWNED + " [1:"
                        + RunTag.shortDigest(
                                RunInputs.stretch(requireNonNull(secrets.get(key)), workspaceId + ":" + key))
                        + "]");
    }

    private Map<String, Variable> read() {
        Map<String, Variable> stored = new TreeMap<>();
        if (!secrets.isEmpty()) {
            poller.tfe.variables().list(workspaceId).stream()
                    .filter(variable -> variable.category().equals(VariableCategory.TERRAFORM)
                            && secrets.containsKey(variable.key()))
                    .forEach(variable -> stored.put(variable.key(), variable));
        }
        return stored;
    }

    private void store(String name, String hcl, @Nullable Variable existing) {
        VariableOptions options = VariableOptions.terraform(name)
                .value(Secret.of(hcl))
                .sensitive(true)
                .hcl(true)
                .description(descriptionOf(name))
                .build();
        try {
            if (existing == null) {
                poller.tfe.variables().create(workspaceId, options);
            } else {
                poller.tfe.variables().update(workspaceId, existing.id(), options);
            }
        } catch (ResponseException refusal) {
            // The client masks the HCL that it sent, but a server may quote just the text inside it.
            String words = String.valueOf(refusal.getMessage());
            String masked = request.inputs().masker().mask(words);
            throw masked.equals(words) ? refusal : poller.failure(RunException.Reason.NO_RUN, masked);
        }
    }

    private RunException refusal(String why) {
        return poller.failure(RunException.Reason.NO_RUN, "Workspace " + workspaceId + " " + why);
    }
}
