/** Controllers that translate Kubernetes objects into calls on the other modules. */
package dev.waybill.kubernetes;
