/** Chooses the replica that steps a Promise's requests, and takes those steps when they are due. May use: {@code database}. */
@NullMarked
package dev.waybill.flow.internal.service;

import org.jspecify.annotations.NullMarked;
