/**
 * Hold your own key: encrypting state and plans with a key that stays in the organization's own key service.
 *
 * @since 0.2
 */
package dev.waybill.tfe.hyok;
