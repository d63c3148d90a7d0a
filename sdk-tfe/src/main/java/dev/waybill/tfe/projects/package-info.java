/** Projects, which group an organization's workspaces. */
package dev.waybill.tfe.projects;
