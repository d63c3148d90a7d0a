/** API and agent tokens, by id. */
package dev.waybill.tfe.tokens;
