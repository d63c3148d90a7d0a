import org.jspecify.annotations.NullMarked;

/** Terraform configuration, units in dependency order, and the command-line engine. */
@NullMarked
module dev.waybill.terraform {
    requires transitive dev.waybill.core;
    requires org.slf4j;
}
