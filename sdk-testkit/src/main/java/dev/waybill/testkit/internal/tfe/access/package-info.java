/**
 * Who may do what: the rights of teams and tokens, and the right that each route needs, as the API's documentation
 * gives them.  *
 *
 * <p>May use: {@code model}.
 */
package dev.waybill.testkit.internal.tfe.access;
