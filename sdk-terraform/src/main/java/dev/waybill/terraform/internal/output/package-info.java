/**
 * Reads what Terraform prints, for either engine: progress, diagnostics, plans and outputs; and lays a plan out
 * for people. May use no other room.
 */
package dev.waybill.terraform.internal.output;
