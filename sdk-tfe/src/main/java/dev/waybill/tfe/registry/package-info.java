/**
 * An organization's private registry: modules and their tests, providers and their signing keys, and stack
 * components.
 *
 * @since 0.2
 */
package dev.waybill.tfe.registry;
