/**
 * The private registry: the API's areas for modules, providers and GPG keys, and the protocols by which Terraform
 * installs them.
 *
 * <p>May use: {@code archive}, {@code frame}, {@code model}, {@code routing}.
 */
package dev.waybill.testkit.internal.tfe.registry;
