package dev.waybill.flow;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Release;

/** Calls {@link Release}, which the first release of sdk-core lacks. */
final class SameRelease {
    private SameRelease() {}

    static void require() {
        try {
            Release.requireOne();
        } catch (NoClassDefFoundError e) {
            throw new WaybillException("sdk-core is older than sdk-flow. Import sdk-bom to give them one version.", e);
        }
    }
}
