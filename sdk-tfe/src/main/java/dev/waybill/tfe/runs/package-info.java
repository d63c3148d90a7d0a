/** Runs, their plan and apply phases, and the logs of those. */
package dev.waybill.tfe.runs;
