/** The runners that Waybill brings. May use: {@code engine}, {@code files}, {@code plans}. */
@NullMarked
package dev.waybill.flow.internal.runners;

import org.jspecify.annotations.NullMarked;
