package dev.waybill.tfe.internal.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Masker;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.hcl.Hcl;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableCategory;
import dev.waybill.tfe.variables.VariableOptions;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Takes a unit's inputs to a run. Anyone who can read a run can read its variables, so secrets go another way. */
final class RunInputs {
    private static final String OWNED = "A sensitive input, set by Waybill before each run";
    private static final int STRETCHING_ROUNDS = 10_000;

    private final Map<String, String> plain = new TreeMap<>();
    private final Map<String, String> sensitive = new TreeMap<>();
    private final Masker masker;

    RunInputs(Inputs inputs) {
        List<String> secrets = new ArrayList<>();
        for (String name : inputs.names()) {
            Hcl.checkIdentifier(name, "a variable");
            (inputs.isSensitive(name) ? sensitive : plain).put(name, Hcl.literal(inputs.reveal(name)));
            if (inputs.isSensitive(name)) {
                // A diagnostic may quote a value as the configuration would spell it.
                Masker.leaves(inputs.reveal(name)).forEach(text -> secrets.addAll(List.of(text, Hcl.quote(text))));
            }
        }
        masker = new Masker(secrets);
    }

    /** The inputs that may be shown, as HCL. */
    Map<String, String> plain() {
        return plain;
    }

    static boolean isOurs(Variable variable) {
        return variable.description().equals(Optional.of(OWNED));
    }

    /** Writes the sensitive inputs to the workspace, unless that would overwrite a variable that is not ours. */
    void storeSensitive(RunPoller poller, String workspaceId) {
        if (sensitive.isEmpty()) {
            return;
        }
        TfeClient tfe = poller.tfe;
        Map<String, String> ids = new HashMap<>();
        for (Variable variable : tfe.variables().list(workspaceId)) {
            if (variable.category().equals(VariableCategory.TERRAFORM) && sensitive.containsKey(variable.key())) {
                if (!isOurs(variable)) {
                    throw poller.failure(
                            RunException.Reason.NO_RUN,
                            "Workspace " + workspaceId + " already has a variable " + Text.quote(variable.key())
                                    + " that Waybill did not make, and a sensitive input would overwrite it."
                                    + " Delete the variable, or drop the input.");
                }
                ids.put(variable.key(), variable.id());
            }
        }
        sensitive.forEach((name, hcl) -> {
            VariableOptions options = VariableOptions.terraform(name)
                    .value(Secret.of(hcl))
                    .sensitive(true)
                    .hcl(true)
                    .description(OWNED)
                    .build();
            String id = ids.get(name);
            try {
                if (id == null) {
                    tfe.variables().create(workspaceId, options);
                } else {
                    tfe.variables().update(workspaceId, id, options);
                }
            } catch (ResponseException refusal) {
                // The client masks the HCL that it sent, but a server may quote just the text inside it.
                String words = String.valueOf(refusal.getMessage());
                throw mask(words).equals(words) ? refusal : poller.failure(RunException.Reason.NO_RUN, mask(words));
            }
        });
    }

    /** The digest ends up in a run's message, so the secrets in it are salted and stretched against guessing. */
    String digestOfSensitive(String salt) {
        if (sensitive.isEmpty()) {
            return "";
        }
        try {
            PBEKeySpec secrets = new PBEKeySpec(
                    Value.of(sensitive).toJson().toCharArray(), salt.getBytes(UTF_8), STRETCHING_ROUNDS, 256);
            return Digests.sha256Hex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(secrets)
                    .getEncoded());
        } catch (GeneralSecurityException missing) {
            throw new WaybillException(
                    "This Java runtime lacks PBKDF2WithHmacSHA256, which sensitive inputs need.", missing);
        }
    }

    /** Terraform hides a value only if the configuration declares its variable sensitive. */
    String mask(String text) {
        return masker.mask(text);
    }
}
