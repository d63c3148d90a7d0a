/** {@code waybill promise new}: from a Terraform module to a Maven project. May use: {@code common}. */
package dev.waybill.cli.internal.promise;
