/**
 * Kratix's three layouts: where files go, who owns them, taking over Kratix's, and drift.
 *
 * <p>May use: {@code record}, {@code tree}.
 */
package dev.waybill.gitstate.internal.layout;
