import org.jspecify.annotations.NullMarked;

/** Shared values and errors, and the Kratix pipeline SDK. */
@NullMarked
@SuppressWarnings("module")
module dev.waybill.core {
    requires transitive org.jspecify;
    requires com.fasterxml.jackson.databind;
    requires java.net.http;
    requires org.slf4j;
    requires org.yaml.snakeyaml;
}
