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

    exports dev.waybill.kubernetes;
    exports dev.waybill.kubernetes.internal.cluster to
            dev.waybill.cli;
    exports dev.waybill.kubernetes.internal.review to
            dev.waybill.cli;
}
