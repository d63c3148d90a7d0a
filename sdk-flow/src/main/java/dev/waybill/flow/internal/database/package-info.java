/** The service's tables, and every statement on them. May use: {@code progress}. */
@NullMarked
package dev.waybill.flow.internal.database;

import org.jspecify.annotations.NullMarked;
