package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Neighbours;
import dev.waybill.tfe.sync.AgentTokenSink;
import dev.waybill.tfe.sync.IssuedToken;
import java.util.Optional;

/** Keeps agent tokens in an owned Secret, each under its name. */
record SecretSink(Neighbours neighbours, String secretName) implements AgentTokenSink {
    private static final String POOL_ID = Value.pathOf("metadata", "annotations", "app.terraform.io/agent-pool-id");
    private static final String POOL_NAME = Value.pathOf("metadata", "annotations", "app.terraform.io/agent-pool-name");

    /** Fails if the Secret is someone else's, before a token is made that could not be kept. */
    void requireUsable() {
        neighbours.findOwned(ResourceType.SECRET, secretName);
    }

    /** Says on the Secret which pool its tokens are for. */
    void describePool(Value id, Value name) {
        neighbours.write(
                ResourceType.SECRET,
                secretName,
                secret -> secret.with(POOL_ID, id).with(POOL_NAME, name));
    }

    boolean isEmpty() {
        return ours().filter(secret -> secret.has("data")).isEmpty();
    }

    @Override
    public boolean contains(String name) {
        return ours().filter(secret -> secret.has(entry(name))).isPresent();
    }

    @Override
    public void put(IssuedToken token) {
        neighbours.write(
                ResourceType.SECRET,
                secretName,
                secret -> secret.with(entry(token.name()), Neighbours.encode(token.secret())));
    }

    @Override
    public void remove(String name) {
        if (contains(name)) {
            neighbours.write(ResourceType.SECRET, secretName, secret -> secret.without(entry(name)));
        }
    }

    private Optional<Value> ours() {
        return neighbours.find(ResourceType.SECRET, secretName).filter(neighbours::isOurs);
    }

    private static String entry(String name) {
        return Value.pathOf("data", name);
    }
}
