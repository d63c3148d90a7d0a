package dev.waybill.promise;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.Text;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One pipeline of a Promise: a container that runs a {@code main} class. It has no rights but those that Kratix gives
 * every pipeline, and those that are asked for here. Immutable.
 *
 * @since 0.2
 */
public final class PromiseStep {
    private static final int NOBODY = 65534;

    private final String name;
    private final String mainClass;
    private final List<Value> permissions;

    private PromiseStep(String name, String mainClass, List<Value> permissions) {
        this.name = name;
        this.mainClass = mainClass;
        this.permissions = List.copyOf(permissions);
    }

    /**
     * A step of this name, which runs the class's {@code main}. The class's name is the container's argument, so the
     * image's entry point must end with its class path.
     *
     * @throws InvalidInputException if Kubernetes would refuse the name, or the class has no {@code main}
     */
    public static PromiseStep of(String name, Class<?> mainClass) {
        if (Arrays.stream(mainClass.getMethods())
                .noneMatch(method -> method.getName().equals("main") && Modifier.isStatic(method.getModifiers()))) {
            throw new InvalidInputException(
                    mainClass.getName() + " has no public static main. Add one that calls Workflows");
        }
        return new PromiseStep(Names.label("The pipeline's name", name), mainClass.getName(), List.of());
    }

    /**
     * A copy with the rights that {@code PlacementOutputs} needs. It can read these Secrets in the request's own namespace
     * alone, so keep each team's workspace Secret in that team's namespace.
     */
    public PromiseStep withPlacementOutputs(String... secretNames) {
        return with(rule("platform.kratix.io", "workplacements", "list"))
                .with(rule("platform.kratix.io", "destinations", "get").with("resourceNamespace", "*"))
                .withSecrets(secretNames);
    }

    /** A copy with the right to read these Secrets, at least one, in the request's own namespace. */
    public PromiseStep withSecrets(String... names) {
        if (names.length == 0 || !Arrays.stream(names).allMatch(LabelSyntax::isSubdomain)) {
            throw new InvalidInputException("Name each Secret that the pipeline " + Text.quote(name)
                    + " reads, in lower-case letters, digits, '-' and '.'");
        }
        return with(rule("", "secrets", "get").with("resourceNames", List.of(names)));
    }

    /** A copy that may use these verbs on one resource in the request's own namespace. The core group is the empty string. */
    public PromiseStep withPermission(String apiGroup, String resource, String... verbs) {
        if (resource.isBlank() || verbs.length == 0) {
            throw new InvalidInputException("A permission needs a resource and a verb, such as configmaps and get");
        }
        return with(rule(apiGroup, resource, verbs));
    }

    String name() {
        return name;
    }

    Value toManifest(String image) {
        Value container = Value.emptyMap()
                .with("name", name)
                .with("image", image)
                .with("args", List.of(mainClass))
                .with("securityContext.runAsNonRoot", true)
                .with("securityContext.runAsUser", NOBODY)
                .with("securityContext.allowPrivilegeEscalation", false)
                .with("securityContext.readOnlyRootFilesystem", true)
                .with("securityContext.capabilities.drop", List.of("ALL"))
                .with("securityContext.seccompProfile.type", "RuntimeDefault");
        Value pipeline = Value.emptyMap()
                .with("apiVersion", Promise.API_VERSION)
                .with("kind", "Pipeline")
                .with("metadata.name", name)
                .with("spec.containers", List.of(container));
        return permissions.isEmpty() ? pipeline : pipeline.with("spec.rbac.permissions", permissions);
    }

    private PromiseStep with(Value permission) {
        List<Value> more = new ArrayList<>(permissions);
        more.add(permission);
        return new PromiseStep(name, mainClass, more);
    }

    private static Value rule(String group, String resource, String... verbs) {
        return Value.emptyMap()
                .with("apiGroups", List.of(group))
                .with("resources", List.of(resource))
                .with("verbs", List.of(verbs));
    }

    @Override
    public String toString() {
        return name + " (" + mainClass + ")";
    }
}
