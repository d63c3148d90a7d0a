package dev.waybill.testkit.internal.tfe.routing;

/** One area of the API. */
public interface Area {
    void addRoutes(Router router);
}
