/** The {@code waybill} command. */
package dev.waybill.cli;
