/**
 * Moving a workspace, with its history, to another organization.
 *
 * @since 0.2
 */
package dev.waybill.tfe.transfers;
