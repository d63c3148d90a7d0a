package dev.waybill.kubernetes.internal.pass;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.KubernetesSecret;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.cluster.Watches;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.TerraformManifest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The other objects in one object's namespace, which is as far as its references reach unless the operator allows more. Whatever is read or written
 * here is watched, and a change to it by somebody else starts another pass.
 */
public final class Neighbours {
    private static final String OWNERS = "metadata.ownerReferences";
    private static final String SHARED_WITH = "waybill.dev/shared-with";
    private static final int ATTEMPTS = 5;

    private final Cluster cluster;
    private final Watches.Reader reader;
    private final String namespace;
    private final Value ownerReference;

    Neighbours(Cluster cluster, Watches.Reader reader, Value owner) {
        this.cluster = cluster;
        this.reader = reader;
        namespace = owner.get("metadata.namespace").asString();
        ownerReference = Value.emptyMap()
                .with("apiVersion", owner.get("apiVersion"))
                .with("kind", owner.get("kind"))
                .with("name", owner.get("metadata.name"))
                .with("uid", owner.get("metadata.uid"))
                .with("controller", true);
    }

    /** Empty if the object, or its whole kind, does not exist. */
    public Optional<Value> find(ResourceType type, String name) {
        reader.saw(type, namespace, name, 0);
        return cluster.find(type, namespace, name).map(object -> seen(type, object));
    }

    /** The same in any namespace. An object in another is not watched, since this account may not be allowed to. */
    public Optional<Value> find(ResourceType type, String in, String name) {
        return in.equals(namespace) ? find(type, name) : cluster.find(type, in, name);
    }

    /** Every object of a kind, in this operator's selection or not. Unlike {@link #find}, it watches none of them. */
    public List<Value> list(ResourceType type) {
        return cluster.list(type, namespace);
    }

    public Optional<Map<String, Secret>> secret(String name) {
        return find(ResourceType.SECRET, name).map(KubernetesSecret::entries);
    }

    public Optional<Map<String, Secret>> secret(String in, String name) {
        return find(ResourceType.SECRET, in, name).map(KubernetesSecret::entries);
    }

    /** A Secret whose content the object's author gets to use. One in another namespace must say that they may. */
    public Optional<Map<String, Secret>> sharedSecret(String in, String name) {
        Optional<Value> secret = find(ResourceType.SECRET, in, name);
        if (secret.isPresent() && !in.equals(namespace) && !isSharedWithUs(secret.get())) {
            throw new InvalidInputException(
                    "Secret %s/%s is not shared with namespace %s. Its owner can list that in its annotation %s."
                            .formatted(in, name, namespace, SHARED_WITH));
        }
        return secret.map(KubernetesSecret::entries);
    }

    private boolean isSharedWithUs(Value secret) {
        return secret.find(Value.pathOf("metadata", "annotations", SHARED_WITH)).stream()
                .flatMap(list -> Stream.of(list.asString().split(",")))
                .map(String::strip)
                .anyMatch(entry -> entry.equals(namespace) || entry.equals("*"));
    }

    public Optional<Map<String, String>> configMap(String name) {
        return find(ResourceType.CONFIG_MAP, name).map(object -> {
            Map<String, String> entries =
                    new TreeMap<>(object.find("data").map(Value::asStringMap).orElse(Map.of()));
            object.find("binaryData")
                    .ifPresent(data -> data.asMap()
                            .forEach((key, base64) -> entries.put(
                                    key, KubernetesSecret.decode(base64).reveal())));
            return entries;
        });
    }

    /** These Secrets and ConfigMaps for the libraries, with sources from the function. */
    public ManifestLookup lookup(Function<SourceReference, Source> sources) {
        return lookup(sources, TerraformManifest::defaultBackend, false);
    }

    /** The same, with a choice of the backend for a manifest that names none, and of how far references reach. */
    public ManifestLookup lookup(
            Function<SourceReference, Source> sources,
            Function<TerraformManifest, Backend> backends,
            boolean crossNamespace) {
        return new ManifestLookup() {
            @Override
            public boolean allowsCrossNamespaceReferences() {
                return crossNamespace;
            }

            @Override
            public Backend defaultBackend(TerraformManifest manifest) {
                return backends.apply(manifest);
            }

            @Override
            public Source source(SourceReference reference) {
                return sources.apply(reference);
            }

            @Override
            public Optional<Map<String, Secret>> secret(String in, String name) {
                if (!crossNamespace) {
                    requireOwn(in);
                }
                return sharedSecret(in, name);
            }

            @Override
            public Optional<Map<String, String>> configMap(String in, String name) {
                requireOwn(in);
                return Neighbours.this.configMap(name);
            }
        };
    }

    /** Refuses a reference to another namespace. */
    public void requireOwn(String referenced) {
        if (!referenced.equals(namespace)) {
            throw new InvalidInputException("A reference leads from namespace %s to %s; move what it names into %1$s"
                    .formatted(namespace, referenced));
        }
    }

    /** Makes an owned Secret hold these entries and no others. */
    public Value writeSecret(String name, Map<String, String> labels, Map<String, Secret> entries) {
        Map<String, String> encoded = new TreeMap<>();
        entries.forEach((key, value) -> encoded.put(key, encode(value)));
        return write(ResourceType.SECRET, name, secret -> withData(secret, labels, encoded));
    }

    /** Makes an owned ConfigMap hold these entries and no others. */
    public Value writeConfigMap(String name, Map<String, String> labels, Map<String, String> entries) {
        return write(ResourceType.CONFIG_MAP, name, configMap -> withData(configMap, labels, entries));
    }

    /**
     * Creates or edits an owned object, and sends nothing if the edit changes nothing.
     *
     * @param edit is given the object as it is, or only its metadata if there is none, perhaps more than once
     * @throws WaybillException if an object that is not ours has the name
     */
    public Value write(ResourceType type, String name, UnaryOperator<Value> edit) {
        return write(type, name, () -> findOwned(type, name), object -> edit.apply(ownedByUs(object)));
    }

    /** Is like {@link #write}, but neither checks nor sets an owner. It creates nothing unless the edit adds something. */
    public void writeUnowned(ResourceType type, String name, UnaryOperator<Value> edit) {
        write(type, name, () -> find(type, name), edit);
    }

    /** Deletes an object that {@link #writeUnowned} made. */
    public void deleteUnowned(ResourceType type, String name) {
        find(type, name).ifPresent(object -> cluster.delete(type, object));
    }

    private Value write(ResourceType type, String name, Supplier<Optional<Value>> read, UnaryOperator<Value> edit) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Optional<Value> existing = read.get();
            Value before = existing.orElseGet(() -> Value.emptyMap().with("metadata.name", name));
            Value after = edit.apply(before);
            if (after.equals(before)) {
                return before;
            }
            Optional<Value> written =
                    existing.isPresent() ? cluster.replace(type, after) : cluster.create(type, namespace, after);
            if (written.isPresent()) {
                return seen(type, written.get());
            }
        }
        throw new WaybillException("%s %s/%s keeps changing while it is written; stop whatever else edits it"
                .formatted(type.kind(), namespace, name));
    }

    /** Is like {@link #find}, but throws if an object that is not ours has the name. */
    public Optional<Value> findOwned(ResourceType type, String name) {
        Optional<Value> found = find(type, name);
        if (found.isPresent() && !isOurs(found.get())) {
            throw new WaybillException("%s %s/%s does not belong to %s %s, so it is left alone; delete or rename it"
                    .formatted(
                            type.kind(),
                            namespace,
                            name,
                            ownerReference.get("kind").asString(),
                            ownerReference.get("name").asString()));
        }
        return found;
    }

    /** Deletes the object if it is ours. */
    public void delete(ResourceType type, String name) {
        find(type, name).filter(this::isOurs).ifPresent(object -> cluster.delete(type, object));
    }

    /** Lets the object, if it is ours, outlive its owner. */
    public void release(ResourceType type, String name) {
        if (find(type, name).filter(this::isOurs).isPresent()) {
            write(type, name, object -> object.with(OWNERS, otherOwners(object)));
        }
    }

    /** A Secret's entry as the API server wants it. */
    public static String encode(Secret value) {
        return Base64.getEncoder().encodeToString(value.reveal().getBytes(UTF_8));
    }

    /** An owner counts by name and not by uid, so that an object restored from a backup finds its own again. */
    private boolean isUs(Value owner) {
        return owner.get("kind").equals(ownerReference.get("kind"))
                && owner.get("name").equals(ownerReference.get("name"))
                && group(owner).equals(group(ownerReference));
    }

    public boolean isOurs(Value object) {
        return owners(object).stream().anyMatch(this::isUs);
    }

    private Value ownedByUs(Value object) {
        if (owners(object).stream().anyMatch(owner -> owner.get("uid").equals(ownerReference.get("uid")))) {
            return object;
        }
        List<Value> all = new ArrayList<>(otherOwners(object));
        all.add(ownerReference);
        return object.with(OWNERS, all);
    }

    private List<Value> otherOwners(Value object) {
        return owners(object).stream().filter(owner -> !isUs(owner)).toList();
    }

    private static List<Value> owners(Value object) {
        return object.find(OWNERS).map(Value::asList).orElse(List.of());
    }

    private static String group(Value reference) {
        return reference.get("apiVersion").asString().replaceFirst("/?[^/]*$", "");
    }

    private static Value withData(Value object, Map<String, String> labels, Map<String, String> entries) {
        Map<String, String> all = new HashMap<>(
                object.find("metadata.labels").map(Value::asStringMap).orElse(Map.of()));
        all.putAll(labels);
        Value labelled = all.isEmpty() ? object : object.with("metadata.labels", all);
        return entries.isEmpty() ? labelled.without("data") : labelled.with("data", entries);
    }

    private Value seen(ResourceType type, Value object) {
        long version = Long.parseLong(object.get("metadata.resourceVersion").asString());
        reader.saw(type, namespace, object.get("metadata.name").asString(), version);
        return object;
    }
}
