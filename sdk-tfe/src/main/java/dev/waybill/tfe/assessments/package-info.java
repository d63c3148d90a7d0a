/** Health assessments: drift detection and continuous validation. */
package dev.waybill.tfe.assessments;
