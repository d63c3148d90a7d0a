/**
 * Reads what Terraform prints, for either engine: progress, diagnostics, plans and outputs. May use no other room.
 */
package dev.waybill.terraform.internal.output;
