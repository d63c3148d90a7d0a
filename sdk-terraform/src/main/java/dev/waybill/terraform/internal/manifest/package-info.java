/**
 * Reads tf-controller's and Terraform-Operator's objects into descriptions of units, and knows no engine. Start at
 * {@code ManifestReader}. May use: {@code description}, {@code module}.
 */
package dev.waybill.terraform.internal.manifest;
