/**
 * Takes one request through its stages, a step at a time. May use: {@code engine}, {@code files}, {@code plans}, {@code
 * progress}, {@code runners}, {@code sharing}.
 */
@NullMarked
package dev.waybill.flow.internal.steps;

import org.jspecify.annotations.NullMarked;
