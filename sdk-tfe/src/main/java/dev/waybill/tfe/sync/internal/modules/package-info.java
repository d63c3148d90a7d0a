/**
 * The Module kind: a root configuration that calls the module, uploaded and run in another's workspace.
 *
 * <p>May use: {@code frame}, {@code reading}, {@code tracking}.
 */
package dev.waybill.tfe.sync.internal.modules;
