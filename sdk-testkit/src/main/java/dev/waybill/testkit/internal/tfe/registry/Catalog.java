package dev.waybill.testkit.internal.tfe.registry;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Call;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What modules and providers have in common: finding one by its address, and versions that are named once. */
final class Catalog {
    static final String PROTOCOL = "/api/registry/v1";
    static final String NAME = "[A-Za-z0-9]([\\w-]{0,62}[A-Za-z0-9])?";
    static final String SEMVER =
            "v?(0|[1-9]\\d*)\\.(0|[1-9]\\d*)\\.(0|[1-9]\\d*)(-[0-9A-Za-z.-]+)?(\\+[0-9A-Za-z.-]+)?";
    /** The attributes of an address, in the order in which a path gives them. */
    static final List<String> ADDRESS = List.of("registry-name", "namespace", "name", "provider");

    private Catalog() {}

    /** The owner's children whose attributes have these values, for as many as there are values. */
    static List<Resource> matching(Resource owner, String type, List<String> attributes, List<String> values) {
        return owner.children(
                type,
                child -> IntStream.range(0, values.size())
                        .allMatch(i -> child.text(attributes.get(i)).equalsIgnoreCase(values.get(i))));
    }

    static Resource get(Resource owner, String type, List<String> attributes, List<String> values) {
        return matching(owner, type, attributes, values).stream().findFirst().orElseThrow(Refusal::notFound);
    }

    static Resource version(Resource owner, String type, String version) {
        return get(owner, type, List.of("version"), List.of(version));
    }

    /** Adds a child, unless one with the same identifying attributes exists. */
    static Resource add(
            World world, Resource owner, String type, String prefix, Attributes attributes, List<String> identity) {
        if (!matching(
                        owner,
                        type,
                        identity,
                        identity.stream().map(attributes::text).toList())
                .isEmpty()) {
            throw Refusal.invalid(identity.contains("name") ? "name" : identity.get(0), "has already been taken");
        }
        return world.add(owner, type, prefix).setAll(attributes).withoutSelfLink();
    }

    /** Adds a module or provider, whose address has this many parts. A private one's namespace is its organization. */
    static Resource addEntry(
            World world, Resource organization, String type, String prefix, Attributes attributes, int parts) {
        if (attributes.text("registry-name").equals("private")) {
            attributes.values.putIfAbsent("namespace", organization.name());
            if (!attributes.text("namespace").equals(organization.name())) {
                throw Refusal.invalid("namespace", "must be the organization's name in the private registry");
            }
        } else if (attributes.text("namespace").isEmpty()) {
            throw Refusal.invalid("namespace", "can't be blank");
        }
        List<String> identity = ADDRESS.subList(0, parts);
        return dated(world, add(world, organization, type, prefix, attributes, identity))
                .relate("organization", organization)
                .link(
                        "self",
                        "/organizations/" + organization.id() + "/" + type + "/"
                                + identity.stream().map(attributes::text).collect(Collectors.joining("/")));
    }

    /** Adds a version to a private module or provider. */
    static Resource addVersion(World world, Resource entry, String type, String prefix, Attributes attributes) {
        if (!entry.text("registry-name").equals("private")) {
            throw Refusal.of(403, "forbidden", "Versions of a public entry are kept in the public registry");
        }
        attributes.values.put("version", attributes.text("version").replaceFirst("^v", ""));
        return dated(world, add(world, entry, type, prefix, attributes, List.of("version")));
    }

    static Reply list(Call call, String type) {
        return call.page(
                type,
                call.target()
                        .children(
                                type,
                                entry -> ADDRESS.stream().skip(1).anyMatch(part -> call.finds("q", entry.text(part)))
                                        && call.allows("filter[registry_name]", entry.text("registry-name"))
                                        && call.allows("filter[provider]", entry.text("provider"))
                                        && call.allows(
                                                "filter[organization_name]",
                                                entry.owner().name())));
    }

    /** The address in a protocol's path, which names the organization where the API's names a registry and namespace. */
    static List<String> privateAddress(Call call, int parts) {
        return Stream.concat(Stream.of("private", call.target().name()), call.texts.stream())
                .limit(parts)
                .toList();
    }

    static Resource dated(World world, Resource resource) {
        return resource.set("created-at", world.timeline.stamp()).set("updated-at", world.timeline.stamp());
    }
}
