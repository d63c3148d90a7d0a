module example {
    requires dev.waybill.scheduling;
}
