/**
 * A Promise in code. Start at {@link dev.waybill.promise.Promise}.
 *
 * @since 0.2
 */
package dev.waybill.promise;
