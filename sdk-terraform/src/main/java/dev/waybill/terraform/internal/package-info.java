/** Readers of Terraform's machine-readable output, shared by the engines. Not part of the API. */
package dev.waybill.terraform.internal;
