/**
 * Writes Terraform configuration, in native and JSON syntax, so that text stays text. May use no other room.
 */
package dev.waybill.terraform.internal.hcl;
