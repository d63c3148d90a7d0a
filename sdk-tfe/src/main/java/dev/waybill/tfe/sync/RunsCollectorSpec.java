package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.tfe.sync.internal.agents.RunsCollectorPlanner;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.reading.Manifest;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;

/**
 * The agent pool whose runs a {@link RunsCollector} counts.
 *
 * <p>Syncing it writes nothing to the server, and only shows that the pool exists. {@link SyncResult#details()} has
 * {@code agentPool}, with its {@code id} and {@code name}.
 */
public final class RunsCollectorSpec extends SyncSpec {
    private RunsCollectorSpec(SpecReading reading) {
        super(
                "RunsCollector",
                reading,
                new RunsCollectorPlanner(SpecFields.requiredRef(reading.spec(), "agentPool", RefKind.AGENT_POOL)));
    }

    /**
     * Names the pool.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static RunsCollectorSpec of(String organization, Ref agentPool) {
        Value spec = Value.emptyMap().with("organization", organization).with("agentPool", agentPool.toValue());
        return SpecReading.ofBuilder(spec, "RunsCollectorSpec", RunsCollectorSpec::new);
    }

    /**
     * Reads the operator's {@code RunsCollector}.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static RunsCollectorSpec fromManifest(Value manifest) {
        return Manifest.read(manifest, "RunsCollector", RunsCollectorSpec::new);
    }
}
