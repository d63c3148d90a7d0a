/**
 * What stands between a plan and its apply: run tasks, cost estimates and policy checks.  *  *
 *
 * <p>May use: {@code execution}, {@code frame}, {@code lifecycle}, {@code model}, {@code organizations},
 * {@code policies}, {@code routing}.
 */
package dev.waybill.testkit.internal.tfe.checks;
