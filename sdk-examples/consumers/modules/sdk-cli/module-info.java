module example {
    requires dev.waybill.cli;
}
