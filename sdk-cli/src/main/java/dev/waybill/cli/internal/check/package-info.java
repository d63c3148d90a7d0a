/** {@code waybill check}. May use: {@code common}. */
package dev.waybill.cli.internal.check;
