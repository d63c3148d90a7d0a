/** The results of Sentinel and OPA policies on runs. */
package dev.waybill.tfe.policies;
