/** Copied into the service to build and run it on the module path. */
module example.service {
    requires dev.waybill.gitstate;
    requires dev.waybill.tfe;
}
