import org.jspecify.annotations.NullMarked;

/** Runs the declarative sync and the CLI engine as Kubernetes controllers. */
@NullMarked
@SuppressWarnings("module")
module dev.waybill.kubernetes {
    requires transitive dev.waybill.gitstate;
    requires transitive dev.waybill.tfe;
    requires transitive kubernetes.client.api;
    requires transitive micrometer.core;
    requires java.net.http;
    requires jdk.httpserver;
    requires kubernetes.model.common;
    requires kubernetes.model.core;
    requires micrometer.registry.prometheus;
    requires operator.framework.core;
    requires org.apache.commons.compress;
    requires org.slf4j;
    requires org.snakeyaml.engine; // fabric8 needs it, and as an automatic module cannot say so.

    exports dev.waybill.kubernetes;
    exports dev.waybill.kubernetes.internal.cluster to
            dev.waybill.cli;
    exports dev.waybill.kubernetes.internal.review to
            dev.waybill.cli;

    // fabric8 makes the watched objects by reflection.
    opens dev.waybill.kubernetes.internal.cluster to
            com.fasterxml.jackson.databind,
            kubernetes.client.api;
    opens dev.waybill.kubernetes.internal.hcp to
            com.fasterxml.jackson.databind,
            kubernetes.client.api;
    opens dev.waybill.kubernetes.internal.terraform to
            com.fasterxml.jackson.databind,
            kubernetes.client.api;
}
