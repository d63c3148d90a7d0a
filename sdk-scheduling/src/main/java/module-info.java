import org.jspecify.annotations.NullMarked;

/** Labels, selectors and destinations: decides where work goes. */
@NullMarked
module dev.waybill.scheduling {
    requires transitive dev.waybill.core;

    exports dev.waybill.scheduling;
}
