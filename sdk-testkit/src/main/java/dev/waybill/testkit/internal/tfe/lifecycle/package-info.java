/**
 * A run, the moves by which it passes from status to status and through its workspace's queue, and the notifications of
 * them.  *  *
 *
 * <p>May use: {@code execution}, {@code frame}, {@code model}, {@code policies}, {@code routing}, {@code workspaces}.
 */
package dev.waybill.testkit.internal.tfe.lifecycle;
