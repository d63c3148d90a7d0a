/** The controllers of the two {@code Terraform} kinds, which drive a unit for each object. May use: {@code cluster},
 * {@code job}, {@code pass}, {@code review}, {@code source}. */
package dev.waybill.kubernetes.internal.terraform;
