/**
 * The store's memory under {@code .waybill/}: which work has which files where.
 *
 * <p>May use: {@code tree}.
 */
package dev.waybill.gitstate.internal.record;
