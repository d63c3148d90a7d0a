/**
 * The API's areas for policies and policy sets, and the verdicts that they give on a plan.
 *
 * <p>May use: {@code archive}, {@code execution}, {@code frame}, {@code model}, {@code routing}.
 */
package dev.waybill.testkit.internal.tfe.policies;
