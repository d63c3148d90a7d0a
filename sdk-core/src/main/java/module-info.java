import org.jspecify.annotations.NullMarked;

/** Shared values and errors, and the Kratix pipeline SDK. */
@NullMarked
@SuppressWarnings("module")
module dev.waybill.core {
    requires transitive org.jspecify;
    requires com.fasterxml.jackson.core;
    requires java.net.http;
    requires org.yaml.snakeyaml;

    exports dev.waybill.core;
    exports dev.waybill.pipeline;
    exports dev.waybill.schema;
    exports dev.waybill.core.internal to
            dev.waybill.cli,
            dev.waybill.flow,
            dev.waybill.gitstate,
            dev.waybill.kubernetes,
            dev.waybill.promise,
            dev.waybill.scheduling,
            dev.waybill.terraform,
            dev.waybill.testkit,
            dev.waybill.tfe;
}
