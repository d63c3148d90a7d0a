/**
 * What every kind shares: one step planned and applied with its state written ahead, finding objects and references,
 * and comparing attributes and keyed sets.
 *
 * <p>May use no other room.
 */
package dev.waybill.tfe.sync.internal.frame;
