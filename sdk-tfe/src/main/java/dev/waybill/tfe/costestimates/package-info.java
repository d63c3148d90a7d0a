/** What a plan would do to the monthly bill. */
package dev.waybill.tfe.costestimates;
