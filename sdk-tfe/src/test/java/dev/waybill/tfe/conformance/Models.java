package dev.waybill.tfe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.View;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the client's models, the API's type for each, and the keys that their accessors read. */
final class Models {
    private static final Pattern UNREADABLE = Pattern.compile("Cannot read \"([^\"]+)\"");
    private static final Value POISON = Value.of("poison");

    /** The types that are not the model's name in the plural and in kebab case. */
    private static final Map<String, String> IRREGULAR = Map.ofEntries(
            Map.entry("Banner", "admin-banners"),
            Map.entry("ChangeRequest", "workspace-change-requests"),
            Map.entry("EmailRecipient", "email-recipient-statuses"),
            Map.entry("GitHubAuthorization", "github-app-oauth-tokens"),
            Map.entry("GitHubInstallation", "github-app-installations"),
            Map.entry("GitHubRepository", "github-app-repos"),
            Map.entry("HcpOrganization", "hcp-organization"),
            Map.entry("HyokDataKey", "hyok-encrypted-data-keys"),
            Map.entry("HyokKeyVersion", "hyok-customer-key-versions"),
            Map.entry("Invoice", "billing-invoices"),
            Map.entry("MetricsToken", "metrics-token"),
            Map.entry("ModuleVersion", "registry-module-versions"),
            Map.entry("Policy", "policies"),
            Map.entry("ProviderPlatform", "registry-provider-platforms"),
            Map.entry("ProviderVersion", "registry-provider-versions"),
            Map.entry("RetentionPolicy", "data-retention-policy"),
            Map.entry("SavedView", "explorer-saved-queries"),
            Map.entry("TokenTtlPolicy", "token-ttl-policy"),
            Map.entry("WorkspaceUpgrade", "workspace-upgrade"),
            Map.entry("StackDeploymentGroupSummary", "stack-deployment-group-summaries"),
            Map.entry("ApplyPhase", "applies"),
            Map.entry("AuthorizedRepository", "authorized-repos"),
            Map.entry("Capacity", "organization-capacity"),
            Map.entry("Entitlements", "entitlement-sets"),
            Map.entry("IngressAttributes", "ingress-attributes"),
            Map.entry("OAuthClient", "oauth-clients"),
            Map.entry("OAuthToken", "oauth-tokens"),
            Map.entry("PlanPhase", "plans"),
            Map.entry("RunTask", "tasks"),
            Map.entry("RunTaskIntegration", "integrations"),
            Map.entry("TeamAccess", "team-workspaces"),
            Map.entry("TeamProjectAccess", "team-projects"),
            Map.entry("Variable", "vars"),
            Map.entry("VariableSet", "varsets"),
            Map.entry("VcsOrganization", "vcs-organization"),
            Map.entry("WorkspaceReadme", "workspace-readme"),
            Map.entry("WorkspaceResource", "resources"),
            Map.entry("WorkspaceRunTask", "workspace-tasks"));

    /** The accessors that read the object's type, and no field. */
    private static final Set<String> FROM_THE_TYPE =
            Set.of("OidcConfiguration.kind()", "RetentionPolicy.keepsForever()");

    private static final List<Class<?>> ALL = discover();

    private Models() {}

    /** Every model that a service returns or another model refers to. */
    static List<Class<?>> all() {
        return ALL;
    }

    /** Reads an object through the model for its type, and names the accessors that throw. */
    static Set<String> unreadable(Value object) {
        String type = object.get("type").asString();
        Class<?> model = ALL.stream()
                .filter(candidate -> typeOf(candidate).equals(type))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No model has the type " + type));
        Set<String> failures = new TreeSet<>();
        readAll(Reflection.construct(model, ApiObject.of(Value.of(Map.of("data", object)))), failures);
        return failures;
    }

    /** Names the accessors that throw, of whatever a typed method returned. */
    static Set<String> unreadableIn(Object result) {
        Set<String> failures = new TreeSet<>();
        descend(result, failures);
        return failures;
    }

    static boolean hasModel(Value object) {
        return ALL.stream()
                .anyMatch(model -> typeOf(model).equals(object.get("type").asString()));
    }

    static List<Value> objectsIn(Value document) {
        return Stream.of("data", "included")
                .flatMap(member -> document.find(member).stream())
                .flatMap(objects -> objects.isList() ? objects.asList().stream() : Stream.of(objects))
                .filter(object -> object.has("attributes") && object.has("type"))
                .toList();
    }

    static String typeOf(Class<?> model) {
        String name = model.getSimpleName();
        return IRREGULAR.getOrDefault(
                name,
                name.replaceAll("(?<=.)([A-Z])", "-$1").toLowerCase(Locale.ROOT)
                        + (name.endsWith("Settings") ? "" : "s"));
    }

    private static List<Method> accessors(Class<?> view) {
        return Reflection.publicMethods(view)
                .filter(method -> method.getParameterCount() == 0)
                .toList();
    }

    /** Has each accessor name its key, by giving it an object that cannot be read. Nested keys are joined by dots. */
    static Set<String> keysRead(Class<?> view) {
        Value object = Value.of(
                Map.of("id", "x", "type", "x", "attributes", POISON, "relationships", POISON, "links", POISON));
        Object unreadable = Reflection.construct(
                view, ApiObject.class.isAssignableFrom(view) ? ApiObject.of(Value.of(Map.of("data", object))) : POISON);
        Set<String> keys = new TreeSet<>();
        for (Method accessor : accessors(view)) {
            if (FROM_THE_TYPE.contains(Reflection.name(accessor))) {
                continue;
            }
            String key = keyOf(accessor, unreadable);
            keys.add(key);
            classesIn(accessor.getGenericReturnType())
                    .filter(type -> View.class.isAssignableFrom(type) && !ApiObject.class.isAssignableFrom(type))
                    .forEach(nested -> keysRead(nested).forEach(inner -> keys.add(key + "." + inner)));
        }
        return keys;
    }

    private static void readAll(Object view, Set<String> failures) {
        for (Method accessor : accessors(view.getClass())) {
            try {
                descend(Reflection.invoke(accessor, view), failures);
            } catch (WaybillException unreadable) {
                failures.add(Reflection.name(accessor));
            }
        }
    }

    private static void descend(Object result, Set<String> failures) {
        assertThat(result).isNotNull();
        if (result instanceof Optional<?> optional) {
            optional.ifPresent(value -> descend(value, failures));
        } else if (result instanceof Collection<?> items) {
            items.forEach(item -> descend(item, failures));
        } else if (result instanceof Related<?> related) {
            descend(related.id(), failures);
        } else if (result instanceof RelatedList<?> related) {
            descend(related.ids(), failures);
        } else if (result instanceof View) {
            readAll(result, failures);
        }
    }

    private static String keyOf(Method accessor, Object unreadable) {
        try {
            Reflection.invoke(accessor, unreadable);
        } catch (WaybillException expected) {
            Matcher message = UNREADABLE.matcher(expected.getMessage());
            if (message.find()) {
                return message.group(1);
            }
        }
        throw new AssertionError(Reflection.name(accessor) + " reads no field");
    }

    private static List<Class<?>> discover() {
        Set<Class<?>> models = new LinkedHashSet<>();
        List<Class<?>> unvisited = new ArrayList<>(TypedCalls.services().toList());
        while (!unvisited.isEmpty()) {
            Reflection.publicMethods(unvisited.remove(0))
                    .flatMap(method -> classesIn(method.getGenericReturnType()))
                    .filter(type -> type.getSuperclass() == ApiObject.class)
                    // It stands for a run, a user or a team, and so has no type of its own.
                    .filter(type -> !type.getSimpleName().equals("LockHolder"))
                    .filter(models::add)
                    .forEach(unvisited::add);
        }
        return List.copyOf(models);
    }

    private static Stream<Class<?>> classesIn(Type type) {
        if (type instanceof ParameterizedType generic) {
            return Stream.of(generic.getActualTypeArguments()).flatMap(Models::classesIn);
        }
        return type instanceof Class<?> plain ? Stream.of(plain) : Stream.empty();
    }
}
