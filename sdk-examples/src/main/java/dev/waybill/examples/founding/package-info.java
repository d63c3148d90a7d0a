/** A bucket request, routed to its team's Terraform workspace. */
@NullMarked
package dev.waybill.examples.founding;

import org.jspecify.annotations.NullMarked;
