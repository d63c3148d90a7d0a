package dev.waybill.testkit.internal.tfe.registry;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** The public keys that vouch for an organization's providers. Terraform checks the signatures; the server does not. */
public final class GpgKeys implements Area {
    private static final String TYPE = "gpg-keys";
    private static final Schema SCHEMA =
            new Schema().texts("namespace", "ascii-armor").required("namespace", "ascii-armor");

    private final World world;

    public GpgKeys(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        String all = " /api/registry/{text}/v2/" + TYPE;
        String one = all + "/{organizations}/{text}";
        router.on("GET" + all, call -> {
            if (call.query("filter[namespace]").isEmpty()) {
                throw Refusal.badRequest("filter[namespace] is missing");
            }
            return call.page(
                    TYPE,
                    call.queryList("filter[namespace]").stream()
                            .flatMap(name -> namespace(call, name).children(TYPE).stream())
                            .toList());
        });
        router.on("POST" + all, call -> call.created(add(call, null)));
        router.on("GET" + one, call -> call.ok(addressed(call)));
        router.on("PATCH" + one, call -> {
            Resource key = addressed(call);
            Resource moved = add(call, key);
            world.remove(key);
            return call.created(moved.set("created-at", key.get("created-at")));
        });
        router.on("DELETE" + one, call -> {
            world.remove(addressed(call));
            return Reply.empty(204);
        });
    }

    static Optional<Resource> find(Resource organization, String keyId) {
        return Catalog.matching(organization, TYPE, List.of("key-id"), List.of(keyId)).stream()
                .findFirst();
    }

    private static Resource addressed(Call call) {
        return find(call.target(), call.texts.get(1)).orElseThrow(Refusal::notFound);
    }

    private Resource namespace(Call call, String name) {
        return call.permitted(world.get("organizations", name));
    }

    private Resource add(Call call, @Nullable Resource moving) {
        Attributes attributes = SCHEMA.merge(moving, call.input(TYPE).attributes());
        Resource organization = namespace(call, attributes.text("namespace"));
        attributes.values.put("key-id", keyId(attributes.text("ascii-armor")));
        return Catalog.dated(world, Catalog.add(world, organization, TYPE, "gpg", attributes, List.of("key-id")))
                .set("source", "")
                .set("source-url", null)
                .set("trust-signature", "");
    }

    /** The end of a version 4 key's fingerprint (RFC 4880, 12.2). An OpenPGP library would add 9 MB for this alone. */
    private static String keyId(String armor) {
        try {
            ByteBuffer packet = ByteBuffer.wrap(Base64.getDecoder()
                    .decode(armor.lines()
                            .map(String::strip)
                            .filter(line -> line.matches("[A-Za-z0-9+/]+=*"))
                            .collect(Collectors.joining())));
            int length = switch (packet.get() & 0xff) {
                case 0x98 -> packet.get() & 0xff;
                case 0x99 -> packet.getShort() & 0xffff;
                case 0xc6 -> {
                    int first = packet.get() & 0xff;
                    yield first < 192 ? first : ((first - 192) << 8) + (packet.get() & 0xff) + 192;
                }
                default -> throw new IllegalArgumentException("It starts with no public key");
            };
            byte[] signed = ByteBuffer.allocate(3 + length)
                    .put((byte) 0x99)
                    .putShort((short) length)
                    .array();
            packet.get(signed, 3, length);
            return DigestUtils.sha1Hex(signed).substring(24).toUpperCase(Locale.ROOT);
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw Refusal.invalid("ascii-armor", "is not an OpenPGP public key");
        }
    }
}
