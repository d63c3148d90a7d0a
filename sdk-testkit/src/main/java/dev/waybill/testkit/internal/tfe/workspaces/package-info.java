/**
 * The API's areas for a workspace: its settings, variables and variable sets.  *  *
 *
 * <p>May use: {@code access}, {@code frame}, {@code model}, {@code organizations}, {@code routing}.
 */
package dev.waybill.testkit.internal.tfe.workspaces;
