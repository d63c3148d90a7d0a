/**
 * Finds one revision of a repository, and checks it out safely.
 *
 * <p>May use: {@code pack}, {@code transport}.
 */
package dev.waybill.gitstate.internal.source;
