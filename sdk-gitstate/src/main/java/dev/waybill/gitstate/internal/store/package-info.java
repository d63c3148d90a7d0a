/**
 * What every kind of store offers: a queue of jobs, each staged on a transaction, and revisions. A new kind implements
 * {@code Backend}.
 *
 * <p>May use: {@code record}, {@code tree}.
 */
package dev.waybill.gitstate.internal.store;
