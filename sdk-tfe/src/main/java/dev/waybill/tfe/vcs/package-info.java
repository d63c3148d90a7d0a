/** Connections to version control providers, and the tokens that workspaces use through them. */
package dev.waybill.tfe.vcs;
