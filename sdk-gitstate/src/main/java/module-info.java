import org.jspecify.annotations.NullMarked;

/** Writes placements to Git in Kratix's layout, and reads sources from Git. */
@NullMarked
module dev.waybill.gitstate {
    requires transitive dev.waybill.scheduling;
    requires com.googlecode.javaewah;
    requires java.logging;
    requires java.net.http;
    requires org.apache.commons.codec;
    requires org.eclipse.jgit;
    requires org.slf4j;
    requires static org.apache.sshd.osgi;
    requires static org.eclipse.jgit.ssh.apache;

    exports dev.waybill.gitstate;
}
