package dev.waybill.testkit.internal.tfe.organizations;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import org.jspecify.annotations.Nullable;

/** SSH keys. The private key is write-only and nothing here uses it, so it is not kept. */
public final class SshKeys implements Area {
    private static final String TYPE = "ssh-keys";
    private static final Schema SCHEMA = new Schema().texts("name").required("name");

    private final World world;

    public SshKeys(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /organizations/{}/ssh-keys",
                call -> call.page(TYPE, call.target().children(TYPE)));
        router.on("POST /organizations/{}/ssh-keys", call -> {
            Attributes attributes = check(call, null);
            if (call.input(TYPE).text("value").isEmpty()) {
                throw Refusal.invalid("value", "can't be blank");
            }
            return call.created(world.add(call.target(), TYPE, "sshkey").setAll(attributes));
        });
        router.on("GET /ssh-keys/{}", Call::show);
        router.on("PATCH /ssh-keys/{}", call -> call.ok(call.target().setAll(check(call, call.target()))));
        router.on("DELETE /ssh-keys/{}", Call::delete);
    }

    private static Attributes check(Call call, @Nullable Resource existing) {
        Attributes attributes = SCHEMA.merge(existing, call.input(TYPE).attributes());
        call.target().organization().checkNameFree(TYPE, attributes.text("name"), existing);
        return attributes;
    }
}
