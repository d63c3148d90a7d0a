import org.jspecify.annotations.NullMarked;

/** Writes a Kratix Promise and its CRD from a Java record, at build time. */
@NullMarked
module dev.waybill.promise {
    requires transitive dev.waybill.core;
    requires re2j;

    exports dev.waybill.promise;
}
