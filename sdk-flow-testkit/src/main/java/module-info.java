import org.jspecify.annotations.NullMarked;

/** A whole flow as one JUnit extension. */
@NullMarked
module dev.waybill.flow.testkit {
    requires transitive dev.waybill.flow;
    requires transitive dev.waybill.testkit;

    exports dev.waybill.flow.testkit;
}
