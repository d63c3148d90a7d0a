package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.internal.description.BackendBlock;
import java.util.Set;
import java.util.regex.Pattern;

/** What Terraform's backends ask of the settings and names that a manifest gives them. */
final class BackendSettings {
    /** The settings of the built-in backends that are objects, maps, lists or sets. No command prints their schemas. */
    private static final Set<String> STRUCTURED = Set.of(
            "allowed_account_ids",
            "assume_role",
            "assume_role_policy_arns",
            "assume_role_tags",
            "assume_role_transitive_tag_keys",
            "assume_role_with_web_identity",
            "config_paths",
            "endpoints",
            "forbidden_account_ids",
            "headers",
            "impersonate_service_account_delegates",
            "labels",
            "lock_tags",
            "shared_config_files",
            "shared_credentials_files",
            "state_tags");

    /** Valid both as a label and inside a Secret's name. */
    private static final Pattern NAME_PART =
            Pattern.compile("(?=.{1,63}$)(?!.*(\\.[.-]|-\\.))[a-z0-9]([a-z0-9.-]*[a-z0-9])?");

    private static final String SET_SUFFIX =
            "Set spec.backendConfig.secretSuffix to another, with inClusterConfig or configPath beside it";

    private BackendSettings() {}

    /** An entry's text as {@code -backend-config=KEY=TEXT} takes it: parsed, unless the setting is of a simple type. */
    static Object typed(String key, Object text) {
        if (!STRUCTURED.contains(key)) {
            return text;
        }
        return new BackendBlock.Unparsed(
                text instanceof Secret secret
                        ? Secret.of(Text.withoutBom(secret.reveal()))
                        : Text.withoutBom(text.toString()));
    }

    /** Refuses the names of which the kubernetes backend can make no Secret. */
    static void checkNames(ManifestSpec spec, BackendBlock backend) {
        if (!backend.type().equals("kubernetes")) {
            return;
        }
        requireNamePart(spec, spec.options.workspace, "Set spec.workspace to another");
        if (backend.settings().get("secret_suffix") instanceof Value suffix) {
            requireNamePart(spec, suffix.asString(), SET_SUFFIX);
        }
    }

    /**
     * Terraform refuses a suffix such as {@code app-1}, while OpenTofu and older releases do not. A state may exist under
     * it, so no other can be derived.
     */
    static RuntimeException explained(ManifestSpec spec, UnitException failure) {
        return spec.isTfControllers && String.valueOf(failure.getMessage()).contains("secret_suffix must not end with")
                ? new InvalidManifestException(spec
                        + " keeps its state under a name that ends in a number, which this Terraform refuses. "
                        + SET_SUFFIX + ". If a state exists under the present name, move it first, or run OpenTofu.")
                : failure;
    }

    private static void requireNamePart(ManifestSpec spec, String name, String remedy) {
        if (!NAME_PART.matcher(name).matches()) {
            throw new InvalidManifestException(spec + " keeps its state in a Secret, and " + Text.quote(name)
                    + " cannot be part of its name and labels. " + remedy
                    + ": up to 63 lower-case letters, digits, '-' and '.'.");
        }
    }
}
