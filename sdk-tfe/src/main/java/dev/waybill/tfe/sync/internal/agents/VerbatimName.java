package dev.waybill.tfe.sync.internal.agents;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.NamingConvention;
import org.jspecify.annotations.Nullable;

/**
 * Exempts one meter's name from a registry's naming convention. Prometheus's drops {@code _total} from a gauge's name,
 * after which {@code hcp_tf_runs_total} collides with {@code hcp_tf_runs} and is never scraped.
 */
public record VerbatimName(String exempt, NamingConvention others) implements NamingConvention {

    /**
     * Changes only the registries that would give the gauge the same name as its neighbour.
     *
     * @return false if one of them cannot have the gauge under its own name
     */
    public static boolean keepApart(MeterRegistry registry, String gauge, String neighbour) {
        boolean apart = true;
        if (registry instanceof CompositeMeterRegistry composite) {
            for (MeterRegistry member : composite.getRegistries()) {
                apart &= keepApart(member, gauge, neighbour);
            }
        }
        NamingConvention convention = registry.config().namingConvention();
        if (convention.name(gauge, Meter.Type.GAUGE).equals(convention.name(neighbour, Meter.Type.GAUGE))) {
            if (!canBeScraped(registry, gauge)) {
                return false;
            }
            registry.config().namingConvention(new VerbatimName(gauge, convention));
        }
        return apart;
    }

    /**
     * An older Prometheus client registers any name, and then fails the application's whole scrape on one that it
     * refuses. Waybill does not depend on that client, so it is asked by reflection.
     */
    private static boolean canBeScraped(MeterRegistry registry, String name) {
        try {
            return (Boolean) Class.forName(
                            "io.prometheus.metrics.model.snapshots.PrometheusNaming",
                            true,
                            registry.getClass().getClassLoader())
                    .getMethod("isValidMetricName", String.class)
                    .invoke(null, name);
        } catch (ReflectiveOperationException cannotTell) {
            return false;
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
