package dev.waybill.flow.internal.steps;

import dev.waybill.flow.internal.engine.Engine;
import dev.waybill.flow.internal.runners.NoRunner;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.schema.RequestSchema;
import dev.waybill.terraform.Approval;
import java.util.Map;
import java.util.Optional;

/** What a flow was built with. */
public record Settings(
        String promise,
        Map<String, Pipeline> pipelines,
        Dispatcher dispatcher,
        DeliveryOptions options,
        Engine engine,
        boolean check,
        Optional<Approval> approval,
        Optional<RequestSchema> schema) {
    boolean runsTerraform() {
        return !(engine.runner() instanceof NoRunner);
    }

    boolean usesPullRequests() {
        return dispatcher.stores().stream()
                .anyMatch(store -> store instanceof GitStateStore git && git.usesPullRequests());
    }

    boolean sharesRoots() {
        return !engine.runner().hasRootPerRequest();
    }
}
