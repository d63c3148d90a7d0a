/**
 * Stacks: one configuration of components, deployed many times.
 *
 * @since 0.2
 */
package dev.waybill.tfe.stacks;
