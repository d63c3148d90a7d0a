/**
 * The Git remote: a temporary bare repository, the smart HTTP protocol, and the failures that it is told to have.  *  *
 *
 * <p>May use: {@code http}.
 */
package dev.waybill.testkit.internal.git;
