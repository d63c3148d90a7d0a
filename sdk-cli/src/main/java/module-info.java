import org.jspecify.annotations.NullMarked;

/** The {@code waybill} command. */
@NullMarked
module dev.waybill.cli {
    requires dev.waybill.kubernetes;
    requires dev.waybill.promise;
    requires info.picocli;
    requires java.compiler;
    requires kubernetes.model.core;

    exports dev.waybill.cli;

    opens dev.waybill.cli to
            info.picocli;
    opens dev.waybill.cli.internal.check to
            info.picocli;
    opens dev.waybill.cli.internal.gitops to
            info.picocli;
    opens dev.waybill.cli.internal.operator to
            info.picocli;
    opens dev.waybill.cli.internal.plan to
            info.picocli;
    opens dev.waybill.cli.internal.promise to
            info.picocli;
    opens dev.waybill.cli.internal.route to
            info.picocli;
    opens dev.waybill.cli.internal.sync to
            info.picocli;
}
