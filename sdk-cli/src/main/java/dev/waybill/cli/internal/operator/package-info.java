/** {@code waybill operator}. May use: {@code common}. */
package dev.waybill.cli.internal.operator;
