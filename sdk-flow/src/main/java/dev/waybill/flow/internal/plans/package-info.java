/** Takes one request's changes from a root's plan, and tells whether a later plan holds the same. May use: {@code files}. */
@NullMarked
package dev.waybill.flow.internal.plans;

import org.jspecify.annotations.NullMarked;
