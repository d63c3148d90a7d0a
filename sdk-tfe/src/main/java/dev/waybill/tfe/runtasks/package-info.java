/** Outside services that take part in runs: their registration, their stages in a run and their verdicts. */
package dev.waybill.tfe.runtasks;
