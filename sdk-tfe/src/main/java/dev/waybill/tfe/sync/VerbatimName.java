package dev.waybill.tfe.sync;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.NamingConvention;
import org.jspecify.annotations.Nullable;

/**
 * Exempts one meter's name from a registry's naming convention. Prometheus's drops {@code _total} from a gauge's name,
 * after which {@code hcp_tf_runs_total} collides with {@code hcp_tf_runs} and is never scraped.
 */
record VerbatimName(String exempt, NamingConvention others) implements NamingConvention {

    /** Changes only the registries that would give the gauge the same name as its neighbour. */
    static void keepApart(MeterRegistry registry, String gauge, String neighbour) {
        if (registry instanceof CompositeMeterRegistry composite) {
            composite.getRegistries().forEach(member -> keepApart(member, gauge, neighbour));
        }
        NamingConvention convention = registry.config().namingConvention();
        if (convention.name(gauge, Meter.Type.GAUGE).equals(convention.name(neighbour, Meter.Type.GAUGE))) {
            registry.config().namingConvention(new VerbatimName(gauge, convention));
        }
    }

    @Override
    public String name(String name, Meter.Type type, @Nullable String baseUnit) {
        return name.equals(exempt) ? name : others.name(name, type, baseUnit);
    }

    @Override
    public String tagKey(String key) {
        return others.tagKey(key);
    }

    @Override
    public String tagValue(String value) {
        return others.tagValue(value);
    }
}
