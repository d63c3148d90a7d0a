/**
 * Assembles the fake HCP Terraform from its areas, and takes a request through faults, limits and authentication to
 * one.  *  *
 *
 * <p>May use: {@code archive}, {@code audit}, {@code checks}, {@code execution}, {@code frame}, {@code http},
 * {@code lifecycle}, {@code model}, {@code organizations}, {@code policies}, {@code registry}, {@code routing},
 * {@code runs}, {@code state}, {@code vcs}, {@code workspaces}.
 */
package dev.waybill.testkit.internal.tfe.server;
