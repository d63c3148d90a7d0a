package dev.waybill.examples;

import dev.waybill.core.WaybillException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiObject;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules that let a public type stay compatible for ever. */
final class ApiRules {
    private static final Pattern TYPE_NAME = Pattern.compile("(?<![\\w.$])(?:[a-z][a-z0-9]*\\.)+[A-Z][\\w$]*+(?![.(])");

    /** Objects that an embedder already owns. */
    private static final Set<String> EMBEDDERS_TYPES = Set.of(
            "okhttp3.OkHttpClient",
            "software.amazon.awssdk.services.s3.S3Client",
            "io.micrometer.core.instrument.MeterRegistry",
            "io.micrometer.observation.ObservationRegistry",
            "io.fabric8.kubernetes.client.KubernetesClient");

    /** The TFE client's services and models are views, made from another package around one object that can grow. */
    private static final Set<List<Class<?>>> VIEW_CONSTRUCTORS = Set.of(List.of(Api.class), List.of(ApiObject.class));

    private final Set<String> exportedPackages;

    ApiRules(Set<String> exportedPackages) {
        this.exportedPackages = exportedPackages;
    }

    List<String> violations(Class<?> type) {
        List<String> found = new ArrayList<>();
        boolean isFailure = Throwable.class.isAssignableFrom(type);
        if (type.isRecord() || type.isEnum() || type.isSealed()) {
            found.add("is a record, an enum or sealed, and so cannot grow");
        }
        if (isFailure && !WaybillException.class.isAssignableFrom(type)) {
            found.add("is not a WaybillException");
        }
        // ApiObject is both what a raw request returns and the base of every model.
        if (!isFailure
                && type != ApiObject.class
                && (type.getModifiers() & (Modifier.FINAL | Modifier.ABSTRACT)) == 0) {
            found.add("is not final");
        }
        if (!isFailure
                && Arrays.stream(type.getConstructors())
                        .anyMatch(made -> !VIEW_CONSTRUCTORS.contains(List.of(made.getParameterTypes())))) {
            found.add("has a public constructor in place of a factory or builder");
        }
        for (Field field : type.getFields()) {
            if (field.getDeclaringClass() == type && !Modifier.isFinal(field.getModifiers())) {
                found.add("has the mutable field " + field.getName());
            }
        }
        signatures(type)
                .flatMap(signature -> TYPE_NAME.matcher(signature).results().map(MatchResult::group))
                .distinct()
                .filter(name -> !isAllowed(type, name))
                .forEach(name -> found.add("exposes " + name));
        return found.stream().map(violation -> type.getName() + " " + violation).toList();
    }

    private static Stream<String> signatures(Class<?> type) {
        Stream<String> supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .map(java.lang.reflect.Type::getTypeName);
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredMethods(), type.getDeclaredConstructors(), type.getDeclaredFields())
                .flatMap(Arrays::stream)
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .filter(member -> !(member instanceof Method method && method.isBridge()))
                .map(member -> member instanceof Executable executable
                        ? executable.toGenericString()
                        : ((Field) member).toGenericString());
        return Stream.concat(supertypes, members);
    }

    private boolean isAllowed(Class<?> owner, String name) {
        boolean testLibrary = name.startsWith("org.junit.") || name.startsWith("org.assertj.");
        return name.startsWith("java.")
                || name.startsWith("javax.")
                || exportedPackages.contains(name.substring(0, name.lastIndexOf('.')))
                || EMBEDDERS_TYPES.contains(name)
                || (testLibrary && owner.getPackageName().endsWith(".testkit"));
    }
}
