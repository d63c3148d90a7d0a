package dev.waybill.terraform;

import dev.waybill.core.Secret;
import dev.waybill.terraform.internal.manifest.OutputsTarget;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The Secret or ConfigMap in which a {@link TerraformManifest}'s own controller would publish its outputs.
 *
 * <p>A string is stored as it is, and anything else as JSON. In a Secret the latter comes with a second key, {@code
 * KEY__type}, that holds its Terraform type. A ConfigMap never holds a sensitive output.
 */
public final class PublishedOutputs {
    private final OutputsTarget target;
    private final Inputs entries;

    PublishedOutputs(OutputsTarget target, Inputs entries) {
        this.target = target;
        this.entries = entries;
    }

    /** {@code Secret} or {@code ConfigMap}. */
    public String kind() {
        return target.kind();
    }

    /** The object's name, in the manifest's namespace. */
    public String name() {
        return target.name();
    }

    /** The labels that the manifest asks for. */
    public Map<String, String> labels() {
        return target.labels();
    }

    /** The annotations that the manifest asks for. */
    public Map<String, String> annotations() {
        return target.annotations();
    }

    /** The whole of the object's data, in key order and not in base64. */
    public Map<String, Secret> data() {
        Map<String, Secret> data = new TreeMap<>();
        entries.names()
                .forEach(key -> data.put(key, Secret.of(entries.reveal(key).asString())));
        return Collections.unmodifiableMap(data);
    }

    @Override
    public String toString() {
        return kind() + " " + name() + " " + entries.names();
    }
}
