package dev.waybill.testkit.internal.tfe.organizations;

import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Users and the tokens that prove who is calling. */
public final class Accounts implements Area {
    private static final String TOKENS = "authentication-tokens";
    private static final String AUDIT = "audit-trails";
    private static final Schema TOKEN = new Schema().texts("description").time("expired-at");

    public final String personToken;

    private final World world;
    private final List<Resource> owners;

    /** Concurrent, because the rate limit looks a user up before the world's lock is taken. */
    private final Map<String, Credential> credentials = new ConcurrentHashMap<>();

    public Accounts(World world) {
        this.world = world;
        this.personToken = newSecret();
        Resource apiUser = addUser("api-user");
        Resource person = addUser("person");
        owners = List.of(apiUser, person);
        register(apiUser, apiUser, world.settings.token());
        register(person, person, personToken);
    }

    @Override
    public void addRoutes(Router router) {
        router.on("GET /account/details", call -> call.ok(call.user));
        router.on("GET /users/{}", Call::show);
        router.on("GET /authentication-tokens/{}", Call::show);
        router.on("DELETE /authentication-tokens/{}", Call::delete);
        for (String holder : List.of("teams", "organizations")) {
            String path = " /" + holder + "/{}/authentication-token";
            router.on("GET" + path, call -> call.ok(onlyToken(holder(call))));
            router.on("POST" + path, this::regenerate);
            router.on("DELETE" + path, call -> {
                world.remove(onlyToken(holder(call)));
                return Reply.empty(204);
            });
        }
    }

    /** The two users who own every organization. */
    List<Resource> owners() {
        return owners;
    }

    public Optional<Resource> userOf(String secret) {
        return Optional.ofNullable(credentials.get(secret)).map(Credential::user);
    }

    public Resource authenticate(String secret) {
        Credential credential = credentials.get(secret);
        if (credential == null || isExpired(credential.token())) {
            throw Refusal.of(401, "unauthorized", null);
        }
        credential.token().set("last-used-at", world.timeline.stamp());
        return credential.user();
    }

    Resource addUser(String username) {
        Resource user = world.add(world.root, "users", "user");
        return user.set("username", username)
                .set("email", username + "@example.com")
                .set("is-service-account", false)
                .set("avatar-url", null)
                .set("auth-method", "tfc")
                .set("v2-only", true)
                .set("two-factor", Map.of("enabled", false, "verified", false))
                .set("permissions", Documents.allowing("create-organization view-organizations manage-user-tokens"))
                .relate("authenticated-resource", user);
    }

    /** A token that lasts as long as its holder and acts as a service account. Returns its secret. */
    public String issue(Resource holder) {
        String secret = newSecret();
        register(holder, serviceAccount(holder), secret);
        return secret;
    }

    /** Answers with a new token that is not good for this API, such as an agent's. */
    Reply createOpaque(Call call, Attributes attributes) {
        return reveal(call, addToken(call.target()).setAll(attributes), newSecret());
    }

    /** The organization whose audit trail a user may read: that of an organization's or an audit trail token. */
    public static Optional<Resource> auditedBy(Resource user) {
        return user.one("authenticated-resource")
                .filter(holder -> holder.type.equals("organizations"))
                .or(() -> user.unlisted(AUDIT).stream().findFirst());
    }

    /** An organization's audit trail token is at the same path as its own, and has a holder apart. */
    private Resource holder(Call call) {
        Resource target = call.target();
        return target.type.equals("organizations") && call.query("token").equals(AUDIT)
                ? target.children(AUDIT).stream().findFirst().orElseGet(() -> world.add(target, AUDIT, "audit"))
                : target;
    }

    private Reply regenerate(Call call) {
        Resource holder = holder(call);
        Attributes attributes = TOKEN.merge(
                null,
                call.body().has("data")
                        ? call.input(TOKENS, "authentication-token").attributes()
                        : Map.of());
        holder.children(TOKENS).forEach(world::remove);
        String secret = issue(holder);
        return reveal(call, onlyToken(holder).setAll(attributes), secret);
    }

    private static Reply reveal(Call call, Resource token, String secret) {
        try {
            return call.created(token.relate("created-by", call.user).set("token", secret));
        } finally {
            token.set("token", null);
        }
    }

    public static String serviceName(Resource holder) {
        return "api-" + holder.id();
    }

    private Resource serviceAccount(Resource holder) {
        return addUser(serviceName(holder))
                .relateUnlisted(
                        "task-workspace",
                        holder.enclosing("workspaces").stream().toList())
                .relateUnlisted(AUDIT, holder.type.equals(AUDIT) ? List.of(holder.owner()) : List.of())
                .set("is-service-account", true)
                .relate(
                        "authenticated-resource",
                        holder.type.equals("teams") || holder.type.equals("organizations") ? holder : null);
    }

    private void register(Resource holder, Resource user, String secret) {
        Resource token = addToken(holder);
        credentials.put(secret, new Credential(token, user));
        token.onDelete(() -> credentials.remove(secret));
    }

    private Resource addToken(Resource holder) {
        return world.add(holder, TOKENS, "at")
                .set("created-at", world.timeline.stamp())
                .set("last-used-at", null)
                .set("description", null)
                .set("token", null)
                .set("expired-at", null);
    }

    private static Resource onlyToken(Resource holder) {
        return holder.children(TOKENS).stream().findFirst().orElseThrow(Refusal::notFound);
    }

    private boolean isExpired(Resource token) {
        String expiry = token.text("expired-at");
        return !expiry.isEmpty() && !OffsetDateTime.parse(expiry).toInstant().isAfter(world.timeline.now());
    }

    private String newSecret() {
        return world.randomText(14) + ".atlasv1." + world.randomText(67);
    }

    private record Credential(Resource token, Resource user) {}
}
