/** Describes a request's fields on a record, and checks a request as the Kubernetes API server would. */
package dev.waybill.schema;
