import org.jspecify.annotations.NullMarked;

/** A request's whole life, from its pipelines to its outputs. */
@NullMarked
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module dev.waybill.flow {
    requires transitive dev.waybill.gitstate;
    requires transitive dev.waybill.tfe;
    requires transitive java.sql;
    requires transitive micrometer.observation;
    requires micrometer.commons;
    requires org.slf4j;
    requires static com.github.kagkarlsson.scheduler;
    requires static org.hsqldb;

    exports dev.waybill.flow;
}
