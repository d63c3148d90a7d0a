package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.kubernetes.internal.pass.Kind;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;

/** What the six kinds share for one term of an operator. */
public record HcpSettings(Connections connections, Duration pollInterval, int workers, MeterRegistry meters) {
    /** How to make each kind, by its name in manifests. */
    public static final Map<String, Function<HcpSettings, Kind>> KINDS = Map.of(
            "Workspace", WorkspaceKind::new,
            "Project", ProjectKind::new,
            "Module", ModuleKind::new,
            "AgentPool", AgentPoolKind::new,
            "AgentToken", AgentTokenKind::new,
            "RunsCollector", RunsCollectorKind::new);
}
