package dev.waybill.spring.internal.beans;

import static dev.waybill.spring.internal.beans.WaybillProperties.ifSet;
import static dev.waybill.spring.internal.beans.WaybillProperties.required;

import dev.waybill.core.InvalidInputException;
import dev.waybill.flow.Flow;
import dev.waybill.flow.Runner;
import dev.waybill.flow.SecretLookup;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.spring.internal.beans.WaybillProperties.FlowSettings;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.ModulePipeline;
import dev.waybill.tfe.TfeClient;
import io.micrometer.observation.ObservationRegistry;
import org.springframework.beans.factory.BeanFactory;

/** Makes the flows that properties describe, from the application's other beans. */
record ConfiguredFlows(WaybillProperties properties, BeanFactory beans) {
    Flow make(String promise, FlowSettings settings) {
        Flow.Builder flow = Flow.builder(promise)
                .pipeline("configure", pipeline(promise, settings))
                .dispatcher(bean(Dispatcher.class, "destinations"))
                .runner(runner(settings));
        ifSet(settings.check(), flow::check);
        ifSet(settings.approval(), kind -> flow.approval(approval(kind)));
        ifSet(settings.timeout(), flow::timeout);
        ifSet(settings.pollInterval(), flow::pollInterval);
        beans.getBeanProvider(SecretLookup.class).ifAvailable(flow::secrets);
        beans.getBeanProvider(ObservationRegistry.class).ifAvailable(flow::observationRegistry);
        return flow.build();
    }

    private Pipeline pipeline(String promise, FlowSettings settings) {
        if (settings.pipeline() != null && !settings.describesAModule()) {
            return beans.getBean(settings.pipeline(), Pipeline.class);
        }
        if (settings.pipeline() != null || settings.module() == null) {
            throw new InvalidInputException(
                    "Give waybill.flows." + promise
                            + " either a module with its selectors, inputs and outputs, or the name of a bean as its pipeline.");
        }
        ModulePipeline.Builder module = ModulePipeline.builder(settings.module());
        ifSet(settings.version(), module::version);
        settings.selectors().forEach(module::selector);
        settings.inputs().forEach(module::input);
        settings.optionalInputs().forEach(module::optionalInput);
        settings.secretInputs().forEach(module::secretInput);
        settings.outputs().forEach(module::output);
        settings.sensitiveOutputs().forEach(module::sensitiveOutput);
        return module.build();
    }

    private Runner runner(FlowSettings settings) {
        return switch (settings.runner()) {
            case WORKSPACES -> Runner.workspaces(bean(TfeClient.class, "tfe.address"), organization());
            case WORKSPACE_PER_REQUEST ->
                Runner.workspacePerRequest(bean(TfeClient.class, "tfe.address"), organization());
            case CLI -> Runner.cli(bean(CliEngine.class, "cli.directory"));
            case NONE -> Runner.none();
        };
    }

    private static Approval approval(WaybillProperties.ApprovalKind kind) {
        return switch (kind) {
            case AUTOMATIC -> Approval.automatic();
            case MANUAL -> Approval.manual();
            case REFUSING_DESTRUCTION -> Approval.refusingDestruction();
        };
    }

    private String organization() {
        return required(properties.tfe().organization(), "tfe.organization");
    }

    private <T> T bean(Class<T> type, String property) {
        return required(beans.getBeanProvider(type).getIfAvailable(), property);
    }
}
