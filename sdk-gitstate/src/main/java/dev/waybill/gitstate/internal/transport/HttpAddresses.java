package dev.waybill.gitstate.internal.transport;

import java.net.URI;

/** Checks the addresses of the APIs that a store is given. */
public final class HttpAddresses {
    private HttpAddresses() {}

    /** Whether paths can be added to it, and it holds no credentials for a message to show. */
    public static boolean isBase(URI address) {
        return ("https".equals(address.getScheme()) || "http".equals(address.getScheme()))
                && address.getHost() != null
                && address.getRawUserInfo() == null
                && address.getRawQuery() == null
                && address.getRawFragment() == null;
    }
}
