package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;

/**
 * The agent pool whose runs a {@link RunsCollector} counts.
 *
 * <p>Syncing it writes nothing to the server, and only shows that the pool exists. {@link SyncResult#details()} has
 * {@code agentPool}, with its {@code id} and {@code name}.
 */
public final class RunsCollectorSpec extends SyncSpec {
    private final Ref pool;

    private RunsCollectorSpec(String organization, Ref pool, boolean paused) {
        super("RunsCollector", organization, pool.toString(), paused);
        this.pool = pool;
    }

    /**
     * Names the pool.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static RunsCollectorSpec of(String organization, Ref agentPool) {
        Fields fields = SpecFields.ofBuilder(
                Value.emptyMap().with("organization", organization).with("agentPool", agentPool.toValue()),
                "RunsCollectorSpec");
        RunsCollectorSpec spec =
                new RunsCollectorSpec(SpecFields.name(fields, "organization"), readPool(fields), false);
        fields.finish();
        return spec;
    }

    /**
     * Reads the operator's {@code RunsCollector}.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static RunsCollectorSpec fromManifest(Value manifest) {
        Manifest source = new Manifest(manifest, "RunsCollector");
        RunsCollectorSpec spec = new RunsCollectorSpec(source.organization(), readPool(source.spec()), source.paused());
        source.finish();
        return spec;
    }

    private static Ref readPool(Fields spec) {
        return SpecFields.requiredRef(spec, "agentPool", RefKind.AGENT_POOL);
    }

    @Override
    void plan(Session session) {
        Host.agentPool(session, pool);
    }

    @Override
    void planDeletion(Session session) {
        // It owns nothing on the server.
    }
}
