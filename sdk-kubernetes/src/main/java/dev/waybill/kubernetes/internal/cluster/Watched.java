package dev.waybill.kubernetes.internal.cluster;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;

/**
 * The class by which the Operator SDK knows a kind: an empty public subclass with fabric8's {@code @Group}, {@code
 * @Version}, {@code @Kind} and {@code @Plural}. Only its metadata is used, so no spec can break a watch.
 */
public abstract class Watched extends CustomResource<Object, Object> implements Namespaced {
    private static final long serialVersionUID = 1L;

    protected Watched() {}

    @Override
    public final void setSpec(Object spec) {
        // A pass reads the object afresh, so a cached copy would only take memory.
    }

    @Override
    public final void setStatus(Object status) {
        // As for the spec.
    }
}
