package dev.waybill.tfe.conformance;

import dev.waybill.core.Choice;
import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.ListOptions;
import dev.waybill.tfe.Options;
import dev.waybill.tfe.audit.AuditCursor;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.registry.ModuleId;
import dev.waybill.tfe.registry.ProviderFiles;
import dev.waybill.tfe.registry.ProviderId;
import dev.waybill.tfe.registry.ProviderRelease;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Makes up arguments for any typed method, so that between them every option and every constant is used. */
final class Arguments {
    private final URI server;
    private final Path stateFile;
    private final ProviderRelease release;

    Arguments(URI server, Path scratch) throws IOException {
        this.server = server;
        this.stateFile = Files.writeString(scratch.resolve("state"), "{\"version\":4,\"serial\":1,\"lineage\":\"a\"}");
        this.release = ProviderRelease.read(ProviderFiles.write(scratch, "text", "1.0.0", "linux_amd64"));
    }

    /** Argument lists in which each parameter in turn takes each of its values, and the others their first. */
    List<Object[]> of(Method method) {
        List<List<?>> values = Arrays.stream(method.getGenericParameterTypes())
                .<List<?>>map(this::values)
                .toList();
        Object[] first = values.stream().map(choices -> choices.get(0)).toArray();
        List<Object[]> lists = new ArrayList<>();
        lists.add(first);
        for (int i = 0; i < first.length; i++) {
            for (Object value : values.get(i).subList(1, values.get(i).size())) {
                Object[] varied = first.clone();
                varied[i] = value;
                lists.add(varied);
            }
        }
        return lists;
    }

    private List<?> values(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] parameters = generic.getActualTypeArguments();
            List<?> items = values(parameters[parameters.length - 1]);
            return Collection.class.isAssignableFrom((Class<?>) generic.getRawType())
                    ? List.of(items)
                    : items.stream().map(item -> Map.of("key", item)).toList();
        }
        Class<?> plain = (Class<?>) type;
        if (plain == byte[].class) {
            return List.of(new byte[] {'{', '}'});
        }
        if (plain.isArray()) {
            return List.of((Object) values(plain.getComponentType())
                    .toArray(size -> (Object[]) Array.newInstance(plain.getComponentType(), size)));
        }
        if (Choice.class.isAssignableFrom(plain)) {
            return Reflection.constants(plain);
        }
        if (plain == ModuleId.class) {
            return List.of(ModuleId.of("text", "text", "text"), ModuleId.ofPublic("text", "text", "text", "text"));
        }
        if (plain == ProviderId.class) {
            return List.of(ProviderId.of("text", "text"), ProviderId.ofPublic("text", "text", "text"));
        }
        if (Options.class.isAssignableFrom(plain) || ListOptions.class.isAssignableFrom(plain)) {
            return options(plain);
        }
        return List.of(single(plain));
    }

    private Object single(Class<?> type) {
        if (ApiObject.class.isAssignableFrom(type)) {
            return Reflection.construct(type, ApiObject.of(objectWithLinks()));
        }
        return switch (type.getSimpleName()) {
            case "String" -> "text";
            case "boolean" -> true;
            case "int" -> 1;
            case "long" -> 1L;
            case "Instant" -> Instant.EPOCH;
            case "Duration" -> Duration.ofMinutes(1);
            case "URI" -> server;
            case "Value" -> Value.emptyMap();
            case "ProviderRelease" -> release;
            case "AuditCursor" -> AuditCursor.start();
            case "Path" -> stateFile;
            // The one secret that is a route of the API is a run task's callback URL.
            case "Secret" -> Secret.of(server + "/api/v2/task-results/text/callback");
            case "ConfigurationArchive" ->
                ConfigurationArchive.of(FileSet.builder().add("main.tf", "").build());
            default -> throw new AssertionError("Teach Arguments to make a " + type);
        };
    }

    private Value objectWithLinks() {
        Value object = Value.emptyMap().with("data.id", "text");
        for (String link : List.of("upload-url", "hosted-state-download-url", "hosted-json-state-download-url")) {
            object = object.with("data.attributes." + link, server + "/signed");
        }
        return object;
    }

    /** One set of options for each way to call each setter, since some settings exclude others. */
    private List<Object> options(Class<?> type) {
        Method start = Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals("builder"))
                .findFirst()
                .orElseThrow();
        Method build = Reflection.method(start.getReturnType(), "build");
        return Reflection.publicMethods(start.getReturnType())
                .filter(setter -> !setter.equals(build))
                .flatMap(setter -> of(setter).stream().map(arguments -> {
                    Object builder = Reflection.invoke(start, null, of(start).get(0));
                    return Reflection.invoke(build, Reflection.invoke(setter, builder, arguments));
                }))
                .toList();
    }
}
