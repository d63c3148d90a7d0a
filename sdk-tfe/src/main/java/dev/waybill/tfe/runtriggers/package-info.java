/** Links that queue a run in one workspace after an apply in another. */
package dev.waybill.tfe.runtriggers;
