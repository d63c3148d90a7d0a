package dev.waybill.testkit.internal.tfe.routing;

import static java.util.Map.entry;

import dev.waybill.testkit.internal.tfe.access.Caller;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.model.Resource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The {@code include} parameter: which paths each type takes, and the resources they reach. */
final class Includes {
    private static final Map<String, String> ALLOWED = Map.ofEntries(
            entry(
                    "workspaces",
                    "organization project agent-pool locked-by readme outputs effective-tag-bindings current-run"
                            + " current-run.plan current-run.configuration-version current-run.configuration-version.ingress-attributes"
                            + " current-configuration-version current-configuration-version.ingress-attributes current-state-version"
                            + " current-assessment-result"),
            entry(
                    "runs",
                    "plan apply created-by cost-estimate workspace task-stages tf-policy-evaluations configuration-version"
                            + " configuration-version.ingress-attributes"),
            entry("run-events", "actor comment"),
            entry("configuration-versions", "ingress-attributes run"),
            entry("state-versions", "created-by run run.created-by run.configuration-version outputs"),
            entry("organizations", "default-project entitlement-set subscription"),
            entry("projects", "effective-tag-bindings"),
            entry("varsets", "workspaces projects stacks vars"),
            entry("teams", "users organization-memberships"),
            entry("organization-memberships", "user teams"),
            entry("agent-pools", "workspaces"),
            entry("oauth-clients", "oauth-tokens projects"),
            entry("run-triggers", "workspace sourceable"),
            entry("tasks", "workspace-tasks workspace-tasks.workspace"),
            entry("task-stages", "run run.workspace task-results policy-evaluations cost-estimate"),
            entry("policies", "policy-sets"),
            entry(
                    "policy-sets",
                    "policies projects workspaces workspace-exclusions project-exclusions current-version newest-version"),
            entry("policy-set-versions", "policy-set"),
            entry("registry-providers", "registry-provider-versions"),
            entry("policy-checks", "run run.workspace"));

    private Includes() {}

    /** Leaves out what the caller may not read. */
    static Set<Resource> reached(String type, List<Resource> primary, List<String> names, Caller caller) {
        List<String> allowed = List.of(ALLOWED.getOrDefault(type, "").split(" ", -1));
        Set<Resource> included = new LinkedHashSet<>();
        for (String name : names) {
            String path = name.replace('_', '-');
            if (!allowed.contains(path)) {
                throw Refusal.of(400, "Invalid include parameter", "Invalid include parameter: " + name);
            }
            List<Resource> reached = primary;
            for (String step : path.split("\\.", -1)) {
                reached = reached.stream()
                        .flatMap(resource -> resource.related(step).stream()
                                .filter(next -> caller.sees(next.type, next.isStored() ? next : resource)))
                        .toList();
                included.addAll(reached);
            }
        }
        primary.forEach(included::remove);
        return included;
    }
}
