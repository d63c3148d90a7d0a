/**
 * Carries out a request on a described unit with a local Terraform. Start at {@code LocalUnit}. May use:
 * {@code description}, {@code module}, {@code output}, {@code process}, {@code workdir}.
 */
package dev.waybill.terraform.internal.cli;
