/**
 * The {@code waybill} command.
 *
 * @since 0.2
 */
package dev.waybill.cli;
