/**
 * What every area of the API is written with: routes, a call's parameters and document, validation and paging.  *  *
 *
 * <p>May use: {@code access}, {@code frame}, {@code model}.
 */
package dev.waybill.testkit.internal.tfe.routing;
