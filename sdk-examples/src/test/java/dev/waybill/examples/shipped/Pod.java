package dev.waybill.examples.shipped;

import dev.waybill.core.Value;
import dev.waybill.testing.Kube;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A pod's one container, with the account, volumes and variables that a kubelet would give it in that namespace. */
record Pod(Kube kube, Value spec, Path folder) {
    private static final String ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

    /** Any free port stands for the one that it asks for. */
    ProcessBuilder on(Image image, UnaryOperator<String> adjustArgument) throws IOException {
        Value container = spec.get("containers[0]");
        Path account = folder.resolve("account");
        Map<String, String> environment = new HashMap<>(
                kube.mountServiceAccount(spec.get("serviceAccountName").asString(), account));
        Files.writeString(account.resolve("namespace"), kube.namespace());
        for (Value variable : container.get("env").asList()) {
            environment.put(
                    variable.get("name").asString(),
                    variable.find("value").map(Value::asString).orElse(kube.namespace()));
        }
        Map<String, Path> volumes = new HashMap<>(Map.of(ACCOUNT, account));
        for (Value mount : container.get("volumeMounts").asList()) {
            volumes.put(
                    mount.get("mountPath").asString(),
                    folder.resolve(mount.get("name").asString()));
        }
        for (Value volume : spec.get("volumes").asList()) {
            fill(Files.createDirectories(folder.resolve(volume.get("name").asString())), volume);
        }
        List<String> command = new ArrayList<>(
                container.find("command").map(Value::asStringList).orElseGet(image::entrypoint));
        container.get("args").asStringList().stream()
                .map(arg -> arg.replace("$(NAMESPACE)", kube.namespace()).replaceAll("^--port=.*", "--port=0"))
                .map(adjustArgument)
                .forEach(command::add);
        String user = container
                .find("securityContext.runAsUser")
                .or(() -> spec.find("securityContext.runAsUser"))
                .map(Value::toJson)
                .orElseGet(image::user);
        return image.container(user, command, environment, volumes);
    }

    private void fill(Path directory, Value volume) throws IOException {
        if (volume.has("configMap")) {
            Value data = kube.get("configmap/" + volume.get("configMap.name").asString())
                    .get("data");
            for (Map.Entry<String, String> file : data.asStringMap().entrySet()) {
                Files.writeString(directory.resolve(file.getKey()), file.getValue());
            }
        }
        for (Value source : volume.find("projected.sources").map(Value::asList).orElse(List.of())) {
            Map<String, String> data = kube.get(
                            "secret/" + source.get("secret.name").asString())
                    .get("data")
                    .asStringMap();
            Map<String, String> paths = new HashMap<>();
            source.find("secret.items")
                    .ifPresentOrElse(
                            items -> items.asList()
                                    .forEach(item -> paths.put(
                                            item.get("key").asString(),
                                            item.get("path").asString())),
                            () -> data.keySet().forEach(key -> paths.put(key, key)));
            for (Map.Entry<String, String> item : paths.entrySet()) {
                Path file = directory.resolve(item.getValue());
                Files.createDirectories(file.getParent());
                Files.write(file, Base64.getDecoder().decode(data.get(item.getKey())));
            }
        }
    }
}
