/** Kubernetes' dialect of YAML, and numbers as text. No other module sees it. May use: {@code internal}. */
package dev.waybill.core.internal.syntax;
