/** Declares workspaces, projects, modules and agents, and keeps them in sync. */
package dev.waybill.tfe.sync;
