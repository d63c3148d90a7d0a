package dev.waybill.pipeline;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The type of a Kubernetes object. Immutable. */
public final class GroupVersionKind {
    private final String group;
    private final String version;
    private final String kind;

    private GroupVersionKind(String group, String version, String kind) {
        this.group = group;
        this.version = version;
        this.kind = kind;
    }

    /** The group is empty for Kubernetes' core types. */
    public static GroupVersionKind of(String group, String version, String kind) {
        return new GroupVersionKind(group, version, kind);
    }

    /** Such as {@code platform.kratix.io}; empty for Kubernetes' core types. */
    public String group() {
        return group;
    }

    /** Such as {@code v1alpha1}. */
    public String version() {
        return version;
    }

    /** Such as {@code Promise}. */
    public String kind() {
        return kind;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GroupVersionKind type
                && group.equals(type.group)
                && version.equals(type.version)
                && kind.equals(type.kind);
    }

    @Override
    public int hashCode() {
        return Objects.hash(group, version, kind);
    }

    @Override
    public String toString() {
        return (group.isEmpty() ? "" : group + "/") + version + ", Kind=" + kind;
    }
}
