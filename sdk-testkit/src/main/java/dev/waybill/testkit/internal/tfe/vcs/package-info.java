/**
 * Mirrors connected Git repositories, and turns their pushes into runs.  *  *
 *
 * <p>May use: {@code archive}, {@code frame}, {@code git}, {@code lifecycle}, {@code model}, {@code runs}.
 */
package dev.waybill.testkit.internal.tfe.vcs;
