module example {
    requires dev.waybill.testkit;
}
