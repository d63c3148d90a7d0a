/** The runners that Waybill brings. May use no other room. */
@NullMarked
package dev.waybill.flow.internal.runners;

import org.jspecify.annotations.NullMarked;
