/** Calls a flow's runner: with what job, at what pace, with which secrets and in which trace. May use: {@code files}. */
@NullMarked
package dev.waybill.flow.internal.engine;

import org.jspecify.annotations.NullMarked;
