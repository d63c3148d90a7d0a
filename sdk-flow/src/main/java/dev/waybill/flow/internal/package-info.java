/** The rooms of this module, each in a package below this one. Not part of the API. */
@NullMarked
package dev.waybill.flow.internal;

import org.jspecify.annotations.NullMarked;
