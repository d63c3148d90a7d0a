package dev.waybill.terraform.internal.output;

import dev.waybill.core.internal.Masker;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import java.util.ArrayList;
import java.util.List;

/** Marks as sensitive each output that repeats a secret, whatever the module declares. */
public final class SecretOutputs {
    private SecretOutputs() {}

    public static Outputs marked(Outputs outputs, Masker secrets) {
        List<Output> marked = new ArrayList<>();
        outputs.forEach(output -> marked.add(marked(output, secrets)));
        return Outputs.of(marked);
    }

    public static Output marked(Output output, Masker secrets) {
        if (output.isSensitive() || !secrets.isRevealedBy(output.value())) {
            return output;
        }
        Output sensitive = Output.sensitive(output.name(), output.value());
        return output.type().map(sensitive::withType).orElse(sensitive);
    }
}
