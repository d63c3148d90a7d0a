module example {
    requires dev.waybill.promise;

    opens example to
            dev.waybill.core;
}
