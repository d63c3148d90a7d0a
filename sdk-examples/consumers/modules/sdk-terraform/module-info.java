module example {
    requires dev.waybill.terraform;
}
