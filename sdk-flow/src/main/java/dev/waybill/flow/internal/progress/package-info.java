/** What one step tells the next, and how that and a status are stored. May use: {@code files}. */
@NullMarked
package dev.waybill.flow.internal.progress;

import org.jspecify.annotations.NullMarked;
