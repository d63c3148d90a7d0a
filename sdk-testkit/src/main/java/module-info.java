import org.jspecify.annotations.NullMarked;

/** Fixtures for tests: a pipeline, a Git remote and a fake Terraform Enterprise. */
@NullMarked
module dev.waybill.testkit {
    requires transitive dev.waybill.scheduling;
    requires transitive dev.waybill.terraform;
    requires transitive org.assertj.core;
    requires transitive org.junit.jupiter.api;
    requires com.googlecode.javaewah;
    requires info.picocli;
    requires okhttp3.tls;
    requires org.apache.commons.codec;
    requires org.apache.commons.compress;
    requires org.apache.httpcomponents.core5.httpcore5;
    requires org.eclipse.jgit;
    requires org.slf4j;

    exports dev.waybill.testkit;

    opens dev.waybill.testkit to
            info.picocli;
}
