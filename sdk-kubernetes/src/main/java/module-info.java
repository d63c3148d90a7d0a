import org.jspecify.annotations.NullMarked;

/** Runs the declarative sync and the CLI engine as Kubernetes controllers. */
@NullMarked
module dev.waybill.kubernetes {
    requires transitive dev.waybill.gitstate;
    requires transitive dev.waybill.tfe;
}
