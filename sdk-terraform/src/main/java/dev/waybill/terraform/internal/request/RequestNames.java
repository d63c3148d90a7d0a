package dev.waybill.terraform.internal.request;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.TerraformConfiguration;
import java.util.List;

/** The names of one pipeline's work for one request. They are in Git and in states, so they never change. */
public record RequestNames(String promise, String pipeline, String namespace, String request) {
    // Together these keep a variable's name, with a check's suffix, within the 128 characters of a workspace's.
    private static final int LONGEST_MODULE = 80;
    private static final int LONGEST_INPUT = 24;
    private static final int REFERENCE_DIGITS = 10;
    private static final int MODULE_DIGITS = 20;

    /** The name of the module's call. */
    public String module() {
        String name = TerraformConfiguration.identifier(promise, pipeline, namespace, request);
        if (name.length() <= LONGEST_MODULE) {
            return name;
        }
        // No escape and no request's name has a capital, so a shortened name never equals a whole one.
        return name.substring(0, LONGEST_MODULE - MODULE_DIGITS - 2) + "_Z"
                + Digests.sha256Hex(name).substring(0, MODULE_DIGITS);
    }

    /** The middle part keeps a request named {@code override} from making a file that Terraform merges into others. */
    public String file() {
        return module() + ".module.tf.json";
    }

    /** What each output and variable starts with. */
    public String prefix() {
        return module() + "__";
    }

    /** The output under the name that was asked for; as it is if it has no such prefix. */
    public Output withoutPrefix(Output output) {
        if (!output.name().startsWith(prefix())) {
            return output;
        }
        String name = output.name().substring(prefix().length());
        Output renamed =
                output.isSensitive() ? Output.sensitive(name, output.reveal()) : Output.of(name, output.value());
        return output.type().map(renamed::withType).orElse(renamed);
    }

    /** Another reference gives another variable, so that the old secret stays in force until the new one is committed. */
    public String variable(String input, String reference) {
        String digest = Digests.sha256Hex(Value.of(List.of(input, reference)).toJson());
        return prefix() + input.substring(0, Math.min(input.length(), LONGEST_INPUT)) + "_"
                + digest.substring(0, REFERENCE_DIGITS);
    }
}
