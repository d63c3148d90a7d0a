import org.jspecify.annotations.NullMarked;

/** Terraform configuration, units in dependency order, and the command-line engine. */
@NullMarked
@SuppressWarnings("module")
module dev.waybill.terraform {
    requires transitive dev.waybill.core;
    requires org.slf4j;

    exports dev.waybill.terraform;
    exports dev.waybill.terraform.internal.cli to
            dev.waybill.flow;
    exports dev.waybill.terraform.internal.description to
            dev.waybill.flow,
            dev.waybill.kubernetes;
    exports dev.waybill.terraform.internal.hcl to
            dev.waybill.tfe;
    exports dev.waybill.terraform.internal.module to
            dev.waybill.flow,
            dev.waybill.tfe;
    exports dev.waybill.terraform.internal.output to
            dev.waybill.flow,
            dev.waybill.tfe;
    exports dev.waybill.terraform.internal.manifest to
            dev.waybill.cli,
            dev.waybill.kubernetes;
    exports dev.waybill.terraform.internal.order to
            dev.waybill.kubernetes;
    exports dev.waybill.terraform.internal.portable to
            dev.waybill.kubernetes;
    exports dev.waybill.terraform.internal.stepping to
            dev.waybill.tfe;
    exports dev.waybill.terraform.internal.request to
            dev.waybill.flow;
}
