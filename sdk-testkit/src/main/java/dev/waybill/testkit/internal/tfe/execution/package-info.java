/**
 * The part of a run that Terraform does: simulated from a script, or done by a real binary.  *  *
 *
 * <p>May use: {@code archive}, {@code frame}, {@code model}.
 */
package dev.waybill.testkit.internal.tfe.execution;
