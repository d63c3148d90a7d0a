package dev.waybill.tfe.registry;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.internal.jsonapi.TagDocuments;
import dev.waybill.tfe.tags.TagBinding;
import java.util.Map;

/**
 * Calls on the component configurations that a registry offers to stacks. Thread-safe.
 *
 * @since 0.2
 */
public final class RegistryComponents {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#registryComponents()} does, which is the usual way here. */
    public RegistryComponents(Api api) {
        this.api = api;
    }

    /** Creates a component with no versions. */
    public RegistryComponent create(String organization, String name) {
        return api.post("/organizations/{}/registry-components", organization)
                .attributes("registry-components", Map.of("name", name))
                .one(RegistryComponent::new);
    }

    /** Lists a component's tags. */
    public PagedList<TagBinding> listTagBindings(String componentId) {
        return api.get("/registry-components/{}/tag-bindings", componentId)
                .unpaged()
                .list(TagBinding::new);
    }

    /** Replaces all of a component's tags. */
    public RegistryComponent replaceTagBindings(String componentId, Map<String, String> tags) {
        return api.patch("/registry-components/{}", componentId)
                .data(TagDocuments.owner("registry-components", tags))
                .one(RegistryComponent::new);
    }

    /** Deletes a component with all its versions. */
    public void delete(String componentId) {
        api.delete("/registry-components/{}", componentId).send();
    }
}
