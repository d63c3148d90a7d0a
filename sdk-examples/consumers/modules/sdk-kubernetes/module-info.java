module example {
    requires dev.waybill.kubernetes;
}
