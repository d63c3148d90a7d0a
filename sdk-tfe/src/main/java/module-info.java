import org.jspecify.annotations.NullMarked;

/** A client for HCP Terraform and Terraform Enterprise, with runs and declarative sync. */
@NullMarked
@SuppressWarnings("module")
module dev.waybill.tfe {
    requires transitive dev.waybill.terraform;
    requires transitive okhttp3;
    requires com.fasterxml.jackson.core;
    requires io.github.resilience4j.circuitbreaker;
    requires io.github.resilience4j.core;
    requires io.github.resilience4j.ratelimiter;
    requires org.apache.commons.compress;
    requires org.slf4j;
    requires static micrometer.core;

    exports dev.waybill.tfe;
    exports dev.waybill.tfe.admin;
    exports dev.waybill.tfe.agents;
    exports dev.waybill.tfe.alternates;
    exports dev.waybill.tfe.assessments;
    exports dev.waybill.tfe.audit;
    exports dev.waybill.tfe.billing;
    exports dev.waybill.tfe.comments;
    exports dev.waybill.tfe.configurations;
    exports dev.waybill.tfe.costestimates;
    exports dev.waybill.tfe.explorer;
    exports dev.waybill.tfe.hyok;
    exports dev.waybill.tfe.meta;
    exports dev.waybill.tfe.nocode;
    exports dev.waybill.tfe.notifications;
    exports dev.waybill.tfe.organizations;
    exports dev.waybill.tfe.policies;
    exports dev.waybill.tfe.projects;
    exports dev.waybill.tfe.queries;
    exports dev.waybill.tfe.registry;
    exports dev.waybill.tfe.retention;
    exports dev.waybill.tfe.runs;
    exports dev.waybill.tfe.runtasks;
    exports dev.waybill.tfe.runtriggers;
    exports dev.waybill.tfe.sshkeys;
    exports dev.waybill.tfe.stacks;
    exports dev.waybill.tfe.state;
    exports dev.waybill.tfe.sync;
    exports dev.waybill.tfe.tags;
    exports dev.waybill.tfe.teams;
    exports dev.waybill.tfe.tokens;
    exports dev.waybill.tfe.transfers;
    exports dev.waybill.tfe.users;
    exports dev.waybill.tfe.variables;
    exports dev.waybill.tfe.variablesets;
    exports dev.waybill.tfe.vcs;
    exports dev.waybill.tfe.webhooks;
    exports dev.waybill.tfe.workspaces;
    exports dev.waybill.tfe.internal.failure to
            dev.waybill.flow;
}
