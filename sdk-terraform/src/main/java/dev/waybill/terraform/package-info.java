/** Terraform configuration, units in dependency order, and the command-line engine. */
package dev.waybill.terraform;
