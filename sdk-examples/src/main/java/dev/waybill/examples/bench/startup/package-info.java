/** How long a pipeline's whole process takes, and how much memory. */
@NullMarked
package dev.waybill.examples.bench.startup;

import org.jspecify.annotations.NullMarked;
