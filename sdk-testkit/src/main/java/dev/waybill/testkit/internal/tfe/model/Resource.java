package dev.waybill.testkit.internal.tfe.model;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.util.Objects.requireNonNull;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Request;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON:API resource. It has one owner, with which it is deleted. An attribute or relationship is either stored or
 * computed when read; a computed attribute hides a stored one of the same name, which is how secrets stay write-only.
 */
public class Resource extends Attributes {
    public final String type;

    private String id;
    private @Nullable Resource owner;
    private boolean deleted;
    private final Map<String, Set<Resource>> children = new HashMap<>();
    private final Map<String, Resource> childrenByName = new HashMap<>();
    private final Map<String, Supplier<@Nullable Object>> computed = new LinkedHashMap<>();
    private final Map<String, Supplier<@Nullable Resource>> toOne = new LinkedHashMap<>();
    private final Map<String, Supplier<? extends Collection<? extends Resource>>> toMany = new LinkedHashMap<>();
    private final Map<String, List<Resource>> unlisted = new HashMap<>();
    private final Map<String, String> related = new LinkedHashMap<>();
    private final Map<String, Supplier<@Nullable String>> links = new LinkedHashMap<>();
    private boolean linksToSelf = true;
    private final List<Runnable> onDelete = new ArrayList<>();

    public Resource(String type, String id) {
        this.type = type;
        this.id = id;
    }

    public final String id() {
        return id;
    }

    public final String name() {
        return text("name");
    }

    public final boolean is(@Nullable Resource other) {
        return equals(other);
    }

    public final Resource owner() {
        return requireNonNull(owner);
    }

    public final Resource organization() {
        return type.equals("organizations") ? this : owner().organization();
    }

    /** This resource or the nearest of its owners, if one is of the type. */
    public final Optional<Resource> enclosing(String wanted) {
        return type.equals(wanted) ? Optional.of(this) : owner == null ? Optional.empty() : owner.enclosing(wanted);
    }

    /** False for a view that is made for one answer. */
    public final boolean isStored() {
        return owner != null;
    }

    public final boolean isDeleted() {
        return deleted;
    }

    public final Resource set(String name, @Nullable Object value) {
        if (owner != null && name.equals("name")) {
            owner.childrenByName.remove(nameKey(type, name()), this);
            owner.childrenByName.put(nameKey(type, String.valueOf(value)), this);
        }
        values.put(name, value);
        return this;
    }

    public final Resource setAll(Attributes attributes) {
        attributes.values.forEach(this::set);
        return this;
    }

    public final Resource compute(String name, Supplier<@Nullable Object> value) {
        computed.put(name, value);
        return this;
    }

    /** Notes in {@code status-timestamps} that something, such as {@code plan_queued}, happened. */
    public final Resource stamp(String event, String time) {
        Attributes stamps = nested("status-timestamps");
        stamps.values.put(event.replace('_', '-') + "-at", time);
        return set("status-timestamps", stamps.values);
    }

    public final String status() {
        return text("status");
    }

    public final Resource status(String status, String time) {
        return set("status", status).stamp(status, time);
    }

    public final Resource relate(String name, @Nullable Resource target) {
        return computeOne(name, () -> target);
    }

    /** Takes a relationship out of the document altogether. */
    public final Resource unrelate(String name) {
        toOne.remove(name);
        return this;
    }

    public final Resource relateAll(String name, Collection<? extends Resource> targets) {
        List<Resource> distinct = List.copyOf(new LinkedHashSet<>(targets));
        return computeMany(name, () -> distinct);
    }

    public final Resource computeOne(String name, Supplier<@Nullable Resource> target) {
        toOne.put(name, target);
        return this;
    }

    public final Resource computeMany(String name, Supplier<? extends Collection<? extends Resource>> targets) {
        toMany.put(name, targets);
        return this;
    }

    /** A relationship that the resource's document does not show. */
    public final Resource relateUnlisted(String name, Collection<Resource> targets) {
        unlisted.put(name, List.copyOf(targets));
        return this;
    }

    public final List<Resource> unlisted(String name) {
        return unlisted.getOrDefault(name, List.of()).stream()
                .filter(target -> !target.deleted)
                .toList();
    }

    /** A relationship that has a link, below this resource's own path. */
    public final Resource relateByLink(String name, String subPath) {
        related.put(name, subPath);
        return this;
    }

    /** An entry of {@code links}, as a path under the API's base. */
    public final Resource link(String name, String path) {
        return computeLink(name, () -> Request.API + path);
    }

    /** An entry of {@code links} that is left out while it is null. */
    public final Resource computeLink(String name, Supplier<@Nullable String> url) {
        links.put(name, url);
        return this;
    }

    public final Resource withoutSelfLink() {
        linksToSelf = false;
        return this;
    }

    public final Optional<Resource> one(String name) {
        return Optional.ofNullable(toOne.get(name)).map(Supplier::get).filter(target -> !target.deleted);
    }

    public final boolean refersTo(String name, Resource target) {
        return related(name).contains(target);
    }

    /** The targets of a relationship of either kind. */
    public final List<Resource> related(String name) {
        Supplier<? extends Collection<? extends Resource>> targets = toMany.get(name);
        if (targets == null) {
            return one(name).stream().toList();
        }
        return targets.get().stream()
                .map(Resource.class::cast)
                .filter(target -> !target.deleted)
                .toList();
    }

    public final void addRelated(String name, Collection<Resource> targets) {
        relateAll(name, Stream.concat(related(name).stream(), targets.stream()).toList());
    }

    public final void removeRelated(String name, Collection<Resource> targets) {
        relateAll(
                name,
                related(name).stream()
                        .filter(target -> !targets.contains(target))
                        .toList());
    }

    /** Oldest first. */
    public final List<Resource> children(String childType) {
        return List.copyOf(children.getOrDefault(childType, Set.of()));
    }

    public final List<Resource> children(String childType, Predicate<Resource> filter) {
        return children.getOrDefault(childType, Set.of()).stream()
                .filter(filter)
                .toList();
    }

    public final List<Resource> newestFirst(String childType) {
        List<Resource> list = new ArrayList<>(children(childType));
        Collections.reverse(list);
        return list;
    }

    /** Names are compared without regard to case, as the real server does. */
    public final Optional<Resource> child(String childType, String name) {
        return Optional.ofNullable(childrenByName.get(nameKey(childType, name)));
    }

    /** Refuses a name that a child other than {@code self} has. */
    public final void checkNameFree(String childType, String name, @Nullable Resource self) {
        if (child(childType, name).filter(other -> !other.is(self)).isPresent()) {
            throw Refusal.invalid("name", "has already been taken");
        }
    }

    public final void onDelete(Runnable action) {
        onDelete.add(action);
    }

    public final Map<String, @Nullable Object> identifier() {
        return object("id", id, "type", type);
    }

    public final Map<String, @Nullable Object> render(UnaryOperator<Value> permissions) {
        Map<String, @Nullable Object> attributes = new LinkedHashMap<>(values);
        attributes.computeIfPresent("permissions", (name, all) -> permissions.apply(Value.of(all)));
        computed.forEach((name, value) -> attributes.put(name, value.get()));

        String self = Request.API + "/" + type + "/" + id;
        Map<String, Map<String, @Nullable Object>> relationships = new LinkedHashMap<>();
        toOne.keySet()
                .forEach(name -> relationships.put(
                        name, object("data", one(name).map(Resource::identifier).orElse(null))));
        toMany.keySet()
                .forEach(name -> relationships.put(
                        name,
                        object(
                                "data",
                                related(name).stream().map(Resource::identifier).toList())));
        related.forEach((name, subPath) -> relationships
                .computeIfAbsent(name, unused -> object())
                .put("links", Map.of("related", self + subPath)));

        Map<String, @Nullable Object> rendered = object("id", id, "type", type, "attributes", attributes);
        if (!relationships.isEmpty()) {
            rendered.put("relationships", relationships);
        }
        Map<String, @Nullable Object> allLinks = linksToSelf ? object("self", self) : object();
        links.forEach((name, url) -> allLinks.compute(name, (unused, earlier) -> url.get()));
        rendered.put("links", allLinks);
        return rendered;
    }

    public final void changeId(String newId) {
        id = newId;
    }

    final void attachTo(Resource newOwner) {
        owner = newOwner;
        newOwner.children.computeIfAbsent(type, unused -> new LinkedHashSet<>()).add(this);
    }

    public final void detach() {
        deleted = true;
        requireNonNull(owner().children.get(type)).remove(this);
        owner().childrenByName.remove(nameKey(type, name()), this);
        onDelete.forEach(Runnable::run);
    }

    public final List<Resource> allChildren() {
        return children.values().stream().flatMap(Set::stream).toList();
    }

    private static String nameKey(String type, String name) {
        return type + "/" + name.toLowerCase(Locale.ROOT);
    }
}
