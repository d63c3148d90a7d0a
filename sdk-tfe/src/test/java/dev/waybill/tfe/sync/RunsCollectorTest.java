package dev.waybill.tfe.sync;

import static dev.waybill.tfe.sync.KindFixture.ORG;
import static dev.waybill.tfe.sync.KindFixture.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Value;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.ServerException;
import dev.waybill.tfe.sync.internal.agents.VerbatimName;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.NamingConvention;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RunsCollectorTest {
    @AutoClose
    private final KindFixture world = new KindFixture();

    @AutoClose
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private final String pool = world.pool("datacenter");
    private final String workspace = world.workspaceOn(pool, "api");
    private final RunsCollectorSpec spec = RunsCollectorSpec.of(ORG, Ref.byName("datacenter"));
    private final RunsCollector collector = RunsCollector.of(world.tfe, registry);

    private List<String> scrape() {
        return registry.scrape()
                .lines()
                .filter(line -> line.startsWith("hcp_tf"))
                .toList();
    }

    private String series(String status, int count) {
        return "hcp_tf_runs{agent_pool_id=\"%s\",agent_pool_name=\"datacenter\",run_status=\"%s\"} %d.0"
                .formatted(pool, status, count);
    }

    private String total(int count) {
        return "hcp_tf_runs_total{agent_pool_id=\"%s\",agent_pool_name=\"datacenter\"} %d.0".formatted(pool, count);
    }

    @Test
    void isScrapedUnderTheOperatorsNamesAndLabelsFromEveryPage() {
        IntStream.range(0, 103).forEach(i -> world.fake.person().queueRun(workspace));

        collector.collect(spec);

        assertThat(scrape()).contains(series("planned", 1), series("pending", 102), series("applying", 0), total(103));
    }

    @Test
    void aNameThatThePrometheusClientRefusesIsNotExempted() {
        NamingConvention oneNameForAll = (name, type, unit) -> "same";
        registry.config().namingConvention(oneNameForAll);

        assertThat(VerbatimName.keepApart(registry, "", "neighbour")).isFalse();
        assertThat(registry.config().namingConvention()).isSameAs(oneNameForAll);
    }

    @Test
    void aStatusWithNoSeriesOfItsOwnHasOneOnlyWhileARunIsInIt() {
        world.fake.script(
                "api", RunScript.noChanges().passesThrough("brand_new").pausesAt("brand_new"));
        String run = world.fake.person().queueRun(workspace);
        collector.collect(spec);
        assertThat(scrape()).contains(series("brand_new", 1));

        world.fake.resume(run);
        collector.collect(spec);

        assertThat(scrape()).contains(total(0)).noneMatch(line -> line.contains("brand_new"));
    }

    @Test
    void aFailedPassLeavesNoSeriesUntilTheNextGoodOne() {
        collector.collect(spec);
        world.fake.inject(Fault.status(500).on("GET", "/organizations/acme/runs"));

        assertThatThrownBy(() -> collector.collect(spec)).isInstanceOf(ServerException.class);
        assertThat(scrape()).isEmpty();

        collector.collect(spec);
        assertThat(scrape()).contains(total(0));
    }

    @Test
    void pausingLeavesNoSeries() {
        collector.collect(spec);
        Value paused = manifest("RunsCollector", "agentPool: {name: datacenter}")
                .with("metadata.annotations", Map.of("app.terraform.io/paused", "true"));

        collector.collect(RunsCollectorSpec.fromManifest(paused));

        assertThat(scrape()).isEmpty();
    }

    @Test
    void anotherPoolReplacesTheSeries() {
        collector.collect(spec);

        collector.collect(RunsCollectorSpec.of(ORG, Ref.byId(world.pool("basement"))));

        assertThat(scrape()).isNotEmpty().allMatch(line -> line.contains("basement"));
    }

    @Test
    void closingLeavesNoSeriesForGood() {
        collector.collect(spec);

        collector.close();

        assertThatThrownBy(() -> collector.collect(spec)).hasMessageContaining("closed");
        assertThat(scrape()).isEmpty();
    }

    @Test
    void reachesPrometheusThroughACompositeAndLeavesOtherNamesToItsConvention() {
        PrometheusMeterRegistry member = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        CompositeMeterRegistry composite = new CompositeMeterRegistry().add(member);

        try (RunsCollector throughComposite = RunsCollector.of(world.tfe, composite)) {
            throughComposite.collect(spec);
            composite.counter("app.requests", "http.method", "GET").increment();

            assertThat(member.scrape()).contains(total(0), "app_requests_total{http_method=\"GET\"} 1.0");
        }
    }

    @Test
    void aMissingPoolIsNamed() {
        assertThatThrownBy(() -> collector.collect(RunsCollectorSpec.of(ORG, Ref.byName("attic"))))
                .isInstanceOf(MissingReferenceException.class)
                .hasMessageContaining("attic");
    }
}
