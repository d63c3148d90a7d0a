package dev.waybill.tfe.internal.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.hcl.EncodedForms;
import dev.waybill.terraform.internal.hcl.Hcl;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Takes a unit's inputs to a run. Anyone who can read a run can read its variables, so secrets go another way. */
final class RunInputs {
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
                Masker.leaves(inputs.reveal(name)).forEach(text -> {
                    secrets.addAll(List.of(text, Hcl.quote(text)));
                    EncodedForms.of(text).forEach(secrets::add);
                });
            }
        }
        masker = new Masker(secrets);
    }

    /** The inputs that may be shown, as HCL. */
    Map<String, String> plain() {
        return plain;
    }

    /** The inputs that must not be shown, as HCL. */
    Map<String, String> sensitive() {
        return sensitive;
    }

    String digestOfSensitive(String salt) {
        return sensitive.isEmpty() ? "" : stretch(Value.of(sensitive).toJson(), salt);
    }

    /** A digest that others may see, so it is salted and stretched against guessing. */
    static String stretch(String secret, String salt) {
        try {
            PBEKeySpec secrets = new PBEKeySpec(secret.toCharArray(), salt.getBytes(UTF_8), STRETCHING_ROUNDS, 256);
            return Digests.sha256Hex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(secrets)
                    .getEncoded());
        } catch (GeneralSecurityException missing) {
            throw new WaybillException(
                    "This Java runtime lacks PBKDF2WithHmacSHA256, which sensitive inputs need.", missing);
        }
    }

    /** Terraform hides a value only if the configuration declares its variable sensitive. */
    Masker masker() {
        return masker;
    }
}
