/**
 * Plans a delivery or a withdrawal, and carries it through the stores. It knows no kind of store.
 *
 * <p>May use: {@code layout}, {@code record}, {@code store}, {@code tree}.
 */
package dev.waybill.gitstate.internal.dispatch;
