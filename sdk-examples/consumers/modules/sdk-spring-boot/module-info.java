module example {
    requires dev.waybill.spring;
}
