module example {
    requires dev.waybill.flow;
}
