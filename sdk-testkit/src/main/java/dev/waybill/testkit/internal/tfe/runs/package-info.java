/**
 * The API's areas for runs and their configurations, and the order of a run's stages.  *  *
 *
 * <p>May use: {@code access}, {@code archive}, {@code checks}, {@code execution}, {@code frame}, {@code lifecycle},
 * {@code model}, {@code policies}, {@code routing}, {@code state}, {@code workspaces}.
 */
package dev.waybill.testkit.internal.tfe.runs;
