package dev.waybill.testkit.internal.tfe.organizations;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Input;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import java.util.List;
import java.util.Map;

/** OAuth clients and tokens, as far as a VCS workspace needs one to name. No provider is ever called. */
public final class VcsProviders implements Area {
    private static final String CLIENTS = "oauth-clients";
    private static final String TOKENS = "oauth-tokens";
    private static final Schema CLIENT = new Schema()
            .texts("name", "service-provider", "http-url", "api-url", "key", "rsa-public-key")
            .flags(true, "organization-scoped")
            .required("service-provider", "http-url", "api-url");

    private final World world;

    public VcsProviders(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /organizations/{}/oauth-clients",
                call -> call.page(CLIENTS, call.target().children(CLIENTS)));
        router.on(
                "POST /organizations/{}/oauth-clients",
                call -> call.created(create(call.target(), call.input(CLIENTS))));
        router.on("GET /oauth-clients/{}", Call::show);
        router.on(
                "PATCH /oauth-clients/{}",
                call -> call.ok(call.target()
                        .setAll(CLIENT.merge(call.target(), call.input(CLIENTS).attributes()))));
        router.on("DELETE /oauth-clients/{}", Call::delete);
        router.on("POST /oauth-clients/{}/relationships/projects", call -> {
            call.target().addRelated("projects", call.listed("projects"));
            return Reply.empty(204);
        });
        router.on("DELETE /oauth-clients/{}/relationships/projects", call -> {
            call.target().removeRelated("projects", call.listed("projects"));
            return Reply.empty(204);
        });
        router.on("GET /organizations/{}/oauth-tokens", call -> call.page(TOKENS, tokens(call.target())));
        router.on(
                "GET /oauth-clients/{}/oauth-tokens",
                call -> call.page(TOKENS, call.target().children(TOKENS)));
        router.on("GET /oauth-tokens/{}", Call::show);
        router.on("PATCH /oauth-tokens/{}", call -> {
            Input input = call.input(TOKENS);
            return call.ok(
                    input.has("ssh-key")
                            ? call.target()
                                    .set("has-ssh-key", !input.text("ssh-key").isEmpty())
                            : call.target());
        });
        router.on("DELETE /oauth-tokens/{}", Call::delete);
    }

    /** The organization's first token, made now if it has none. */
    public Resource anyToken(Resource organization) {
        if (tokens(organization).isEmpty()) {
            create(
                    organization,
                    new Input(
                            world,
                            Value.of(Map.of(
                                    "attributes",
                                    Map.of(
                                            "service-provider",
                                            "github_enterprise",
                                            "http-url",
                                            "https://git.invalid",
                                            "api-url",
                                            "https://git.invalid/api/v3",
                                            "oauth-token-string",
                                            "unused")))));
        }
        return tokens(organization).get(0);
    }

    private static List<Resource> tokens(Resource organization) {
        return organization.children(CLIENTS).stream()
                .flatMap(client -> client.children(TOKENS).stream())
                .toList();
    }

    private Resource create(Resource organization, Input input) {
        Attributes attributes = CLIENT.merge(null, input.attributes());
        List<Resource> projects = input.many("projects", "projects", organization);
        boolean authorized = !input.text("oauth-token-string").isEmpty();
        Resource client = world.add(organization, CLIENTS, "oc");
        if (authorized) {
            world.add(client, TOKENS, "ot")
                    .set("created-at", world.timeline.stamp())
                    .set("service-provider-user", "fake-tfe")
                    .set("has-ssh-key", !input.text("private-key").isEmpty())
                    .relate("oauth-client", client);
        }
        return client.setAll(attributes)
                .set("created-at", world.timeline.stamp())
                .relate("organization", organization)
                .relateAll("projects", projects)
                .computeMany(TOKENS, () -> client.children(TOKENS));
    }
}
