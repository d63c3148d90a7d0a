package dev.waybill.flow.internal.runners;

import dev.waybill.core.Secret;
import dev.waybill.flow.Runner;
import dev.waybill.flow.internal.engine.Outages;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitResult;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.ValidationException;
import dev.waybill.tfe.WorkspaceUnit;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableCategory;
import dev.waybill.tfe.variables.VariableOptions;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What both kinds of workspace do alike: plan an upload, and keep requests' secrets as sensitive variables. */
record RemoteWorkspace(TfeClient tfe, String id) {
    private static final String OURS = "A request's secret, set and removed by Waybill";

    /** A step of a run on the job's own source. */
    UnitResult run(Runner.Job job, String message) {
        WorkspaceUnit unit = WorkspaceUnit.builder(tfe, id)
                .source(job.source())
                .message(message)
                .pollInterval(job.pollInterval())
                .build();
        return Results.orFailed(() -> unit.step(job.request()));
    }

    /** A step of a speculative plan, whose secrets are stored only while it lasts. */
    UnitResult check(Runner.Job job) {
        Inputs secrets = job.secrets();
        if (job.request().checkpoint().isEmpty()) {
            store(secrets);
        }
        boolean over = true;
        try {
            UnitResult result = run(job, "Checked by Waybill before the commit");
            over = !Results.isUnfinished(result);
            return result;
        } catch (RuntimeException failure) {
            // The step is repeated with its checkpoint, and would then store nothing.
            over = !Outages.isOutage(failure) || job.request().checkpoint().isEmpty();
            throw failure;
        } finally {
            if (over && !secrets.isEmpty()) {
                remove(secrets.names()::contains);
            }
        }
    }

    void store(Inputs secrets) {
        if (secrets.isEmpty()) {
            return;
        }
        Map<String, String> ids = idsByName();
        for (String name : secrets.names()) {
            VariableOptions options = VariableOptions.terraform(name)
                    .value(Secret.of(secrets.reveal(name).asString()))
                    .description(OURS)
                    .build();
            String existing = ids.get(name);
            if (existing != null) {
                tfe.variables().update(id, existing, options);
                continue;
            }
            try {
                tfe.variables().create(id, options);
            } catch (ValidationException refused) {
                // Another process may be taking the same step.
                tfe.variables()
                        .update(id, Optional.ofNullable(idsByName().get(name)).orElseThrow(() -> refused), options);
            }
        }
    }

    void remove(Predicate<String> names) {
        idsByName().forEach((name, variable) -> {
            try {
                if (names.test(name)) {
                    tfe.variables().delete(id, variable);
                }
            } catch (NotFoundException goneAlready) {
                // Another process took the same step.
            }
        });
    }

    private Map<String, String> idsByName() {
        return tfe.variables().list(id).stream()
                .filter(variable -> variable.category().equals(VariableCategory.TERRAFORM)
                        && variable.description().equals(Optional.of(OURS)))
                .collect(Collectors.toMap(Variable::key, Variable::id));
    }
}
