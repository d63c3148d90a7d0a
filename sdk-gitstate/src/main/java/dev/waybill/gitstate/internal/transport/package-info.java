/**
 * Reaches a Git server over HTTP or SSH: addresses, credentials, GitHub Apps, timeouts, and what a failure means.
 *
 * <p>May use: {@code pack}.
 */
package dev.waybill.gitstate.internal.transport;
