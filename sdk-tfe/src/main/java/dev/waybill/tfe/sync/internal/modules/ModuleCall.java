package dev.waybill.tfe.sync.internal.modules;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.Block;
import dev.waybill.terraform.Expression;
import dev.waybill.terraform.TerraformConfiguration;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A call to one Terraform module, from which a root configuration is made. */
public record ModuleCall(
        String name, String source, Optional<String> version, List<String> variables, List<Export> outputs) {
    /** An output of the module that the root passes on. */
    record Export(String name, boolean sensitive) {}

    private static final String IDENTIFIER = "[\\p{L}_][\\p{L}\\p{Nd}_-]*";

    /** In a module block these would steer the call, and Terraform refuses them as the names of variables. */
    private static final Set<String> RESERVED =
            Set.of("source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals");

    static ModuleCall read(Fields spec) {
        Optional<Fields> module = SpecFields.requiredObject(spec, "module");
        return new ModuleCall(
                spec.read("name", ModuleCall::identifier).orElse("this"),
                module.map(fields -> fields.requiredString("source")).orElse(""),
                module.flatMap(fields ->
                        fields.read("version", version -> SpecFields.matching(version, ".*\\S.*", "not be blank"))),
                SpecFields.distinct(spec, "variables", ModuleCall::variable, variable -> variable),
                SpecFields.distinct(
                        spec,
                        "outputs",
                        output -> new Export(
                                requiredName(output), output.bool("sensitive").orElse(false)),
                        Export::name));
    }

    /** The variables are untyped and have no default, so their values must come from the workspace. */
    public TerraformConfiguration toRoot() {
        TerraformConfiguration.Builder root = TerraformConfiguration.builder();
        Block.Builder inputs = Block.builder();
        version.ifPresent(constraint -> inputs.set("version", constraint));
        for (String variable : variables) {
            root.variable(variable, Block.empty());
            inputs.set(variable, Expression.reference("var", variable));
        }
        root.module(name, source, inputs.build());
        for (Export output : outputs) {
            root.output(
                    output.name(),
                    Expression.reference("module", name, output.name()),
                    Block.of(Map.of("sensitive", output.sensitive())));
        }
        return root.build();
    }

    private static String variable(Fields variable) {
        String name = requiredName(variable);
        if (RESERVED.contains(name)) {
            variable.problem("name", "is a word that Terraform reserves in a module block");
        }
        return name;
    }

    private static String requiredName(Fields fields) {
        SpecFields.require(fields, "name");
        return fields.read("name", ModuleCall::identifier).orElse("");
    }

    private static String identifier(Value name) {
        return SpecFields.matching(name, IDENTIFIER, "be a letter or '_' followed by letters, digits, '_' and '-'");
    }
}
