module example {
    requires dev.waybill.core;

    opens example to
            dev.waybill.core;
}
