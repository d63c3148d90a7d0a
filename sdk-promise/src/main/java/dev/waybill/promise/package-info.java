/** A Promise in code. Start at {@link dev.waybill.promise.Promise}. */
package dev.waybill.promise;
