/**
 * The API's areas for state versions, and the workspace locks that guard them.  *  *
 *
 * <p>May use: {@code access}, {@code execution}, {@code frame}, {@code lifecycle}, {@code model}, {@code routing}, {@code workspaces}.
 */
package dev.waybill.testkit.internal.tfe.state;
