package dev.waybill.tfe.registry;

import dev.waybill.core.Choice;

/**
 * How far the server has got with the files of a module's version.
 *
 * @since 0.2
 */
public final class ModuleVersionStatus extends Choice {
    /** It waits for them. */
    public static final ModuleVersionStatus PENDING = of("pending");

    /** It is fetching them from the repository. */
    public static final ModuleVersionStatus CLONING = of("cloning");

    /** It could not fetch them. */
    public static final ModuleVersionStatus CLONE_FAILED = of("clone_failed");

    /** It could not hand them to the registry. */
    public static final ModuleVersionStatus REG_INGRESS_REQ_FAILED = of("reg_ingress_req_failed");

    /** The registry is reading them. */
    public static final ModuleVersionStatus REG_INGRESSING = of("reg_ingressing");

    /** The registry rejected them. */
    public static final ModuleVersionStatus REG_INGRESS_FAILED = of("reg_ingress_failed");

    /** Terraform can fetch them. */
    public static final ModuleVersionStatus OK = of("ok");

    private ModuleVersionStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ModuleVersionStatus of(String value) {
        return new ModuleVersionStatus(value);
    }
}
