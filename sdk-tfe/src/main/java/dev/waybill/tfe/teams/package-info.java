/** Teams, their members, and their access to workspaces and projects. */
package dev.waybill.tfe.teams;
