/** {@code waybill plan show} and {@code waybill plan approve}. May use: {@code common}. */
package dev.waybill.cli.internal.plan;
