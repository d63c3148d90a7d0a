package dev.waybill.testkit.internal.tfe;

/** One area of the API. */
interface Area {
    void addRoutes(Router router);
}
