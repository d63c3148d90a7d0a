package dev.waybill.testkit.internal.tfe;

import static dev.waybill.testkit.internal.tfe.Documents.object;
import static java.util.Objects.requireNonNull;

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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON:API resource. It has one owner, with which it is deleted. An attribute or relationship is either stored or
 * computed when read; a computed attribute hides a stored one of the same name, which is how secrets stay write-only.
 */
class Resource extends Attributes {
    final String type;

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
    private final Map<String, String> links = new LinkedHashMap<>();
    private boolean linksToSelf = true;
    private final List<Runnable> onDelete = new ArrayList<>();

    Resource(String type, String id) {
        this.type = type;
        this.id = id;
    }

    final String id() {
        return id;
    }

    final String name() {
        return text("name");
    }

    final boolean is(@Nullable Resource other) {
        return equals(other);
    }

    final Resource owner() {
        return requireNonNull(owner);
    }

    final Resource organization() {
        return type.equals("organizations") ? this : owner().organization();
    }

    final boolean isDeleted() {
        return deleted;
    }

    final Resource set(String name, @Nullable Object value) {
        if (owner != null && name.equals("name")) {
            owner.childrenByName.remove(nameKey(type, name()), this);
            owner.childrenByName.put(nameKey(type, String.valueOf(value)), this);
        }
        values.put(name, value);
        return this;
    }

    final Resource setAll(Attributes attributes) {
        attributes.values.forEach(this::set);
        return this;
    }

    final Resource compute(String name, Supplier<@Nullable Object> value) {
        computed.put(name, value);
        return this;
    }

    /** Notes in {@code status-timestamps} that something, such as {@code plan_queued}, happened. */
    final Resource stamp(String event, String time) {
        Attributes stamps = nested("status-timestamps");
        stamps.values.put(event.replace('_', '-') + "-at", time);
        return set("status-timestamps", stamps.values);
    }

    final String status() {
        return text("status");
    }

    final Resource status(String status, String time) {
        return set("status", status).stamp(status, time);
    }

    final Resource relate(String name, @Nullable Resource target) {
        return computeOne(name, () -> target);
    }

    final Resource relateAll(String name, Collection<? extends Resource> targets) {
        List<Resource> distinct = List.copyOf(new LinkedHashSet<>(targets));
        return computeMany(name, () -> distinct);
    }

    final Resource computeOne(String name, Supplier<@Nullable Resource> target) {
        toOne.put(name, target);
        return this;
    }

    final Resource computeMany(String name, Supplier<? extends Collection<? extends Resource>> targets) {
        toMany.put(name, targets);
        return this;
    }

    /** A relationship that the resource's document does not show. */
    final Resource relateUnlisted(String name, Collection<Resource> targets) {
        unlisted.put(name, List.copyOf(targets));
        return this;
    }

    final List<Resource> unlisted(String name) {
        return unlisted.getOrDefault(name, List.of()).stream()
                .filter(target -> !target.deleted)
                .toList();
    }

    /** A relationship that has a link, below this resource's own path. */
    final Resource relateByLink(String name, String subPath) {
        related.put(name, subPath);
        return this;
    }

    /** An entry of {@code links}, as a path under the API's base. */
    final Resource link(String name, String path) {
        links.put(name, Request.API + path);
        return this;
    }

    final Resource withoutSelfLink() {
        linksToSelf = false;
        return this;
    }

    final Optional<Resource> one(String name) {
        return Optional.ofNullable(toOne.get(name)).map(Supplier::get).filter(target -> !target.deleted);
    }

    final boolean refersTo(String name, Resource target) {
        return related(name).contains(target);
    }

    /** The targets of a relationship of either kind. */
    final List<Resource> related(String name) {
        Supplier<? extends Collection<? extends Resource>> targets = toMany.get(name);
        if (targets == null) {
            return one(name).stream().toList();
        }
        return targets.get().stream()
                .map(Resource.class::cast)
                .filter(target -> !target.deleted)
                .toList();
    }

    final void addRelated(String name, Collection<Resource> targets) {
        relateAll(name, Stream.concat(related(name).stream(), targets.stream()).toList());
    }

    final void removeRelated(String name, Collection<Resource> targets) {
        relateAll(
                name,
                related(name).stream()
                        .filter(target -> !targets.contains(target))
                        .toList());
    }

    /** Oldest first. */
    final List<Resource> children(String childType) {
        return List.copyOf(children.getOrDefault(childType, Set.of()));
    }

    final List<Resource> children(String childType, Predicate<Resource> filter) {
        return children.getOrDefault(childType, Set.of()).stream()
                .filter(filter)
                .toList();
    }

    final List<Resource> newestFirst(String childType) {
        List<Resource> list = new ArrayList<>(children(childType));
        Collections.reverse(list);
        return list;
    }

    /** Names are compared without regard to case, as the real server does. */
    final Optional<Resource> child(String childType, String name) {
        return Optional.ofNullable(childrenByName.get(nameKey(childType, name)));
    }

    /** Refuses a name that a child other than {@code self} has. */
    final void checkNameFree(String childType, String name, @Nullable Resource self) {
        if (child(childType, name).filter(other -> !other.is(self)).isPresent()) {
            throw Refusal.invalid("name", "has already been taken");
        }
    }

    final void onDelete(Runnable action) {
        onDelete.add(action);
    }

    final Map<String, @Nullable Object> identifier() {
        return object("id", id, "type", type);
    }

    final Map<String, @Nullable Object> render() {
        Map<String, @Nullable Object> attributes = new LinkedHashMap<>(values);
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
        allLinks.putAll(links);
        rendered.put("links", allLinks);
        return rendered;
    }

    final void changeId(String newId) {
        id = newId;
    }

    final void attachTo(Resource newOwner) {
        owner = newOwner;
        newOwner.children.computeIfAbsent(type, unused -> new LinkedHashSet<>()).add(this);
    }

    final void detach() {
        deleted = true;
        requireNonNull(owner().children.get(type)).remove(this);
        owner().childrenByName.remove(nameKey(type, name()), this);
        onDelete.forEach(Runnable::run);
    }

    final List<Resource> allChildren() {
        return children.values().stream().flatMap(Set::stream).toList();
    }

    private static String nameKey(String type, String name) {
        return type + "/" + name.toLowerCase(Locale.ROOT);
    }
}
