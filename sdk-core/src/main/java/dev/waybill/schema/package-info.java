/**
 * Describes a request's fields on a record, and checks a request as the Kubernetes API server would.
 *
 * @since 0.2
 */
package dev.waybill.schema;
