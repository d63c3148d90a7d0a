/** Workspaces: their settings, locks, resources and remote state consumers. */
package dev.waybill.tfe.workspaces;
