import org.jspecify.annotations.NullMarked;

/** Writes placements to Git or a bucket in Kratix's layout, and reads sources from Git. */
@NullMarked
@SuppressWarnings("module")
module dev.waybill.gitstate {
    requires transitive dev.waybill.scheduling;
    requires com.googlecode.javaewah;
    requires java.logging;
    requires java.net.http;
    requires java.xml;
    requires org.apache.commons.codec;
    requires org.eclipse.jgit;
    requires org.slf4j;
    requires static org.apache.sshd.osgi;
    requires static org.eclipse.jgit.ssh.apache;
    requires static software.amazon.awssdk.auth;
    requires static software.amazon.awssdk.awscore;
    requires static software.amazon.awssdk.core;
    requires static software.amazon.awssdk.http;
    requires static software.amazon.awssdk.identity.spi;
    requires static software.amazon.awssdk.regions;
    requires static software.amazon.awssdk.retries.api;
    requires static software.amazon.awssdk.services.s3;
    requires static software.amazon.awssdk.utils;

    exports dev.waybill.gitstate;
    exports dev.waybill.gitstate.internal to
            dev.waybill.flow;
}
