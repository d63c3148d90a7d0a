package dev.waybill.gitstate.internal.transport;

import java.util.logging.Filter;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps credentials out of the JDK's own HTTP log, which prints every header at {@code FINE}. */
record WireLogMask(@Nullable Filter next) implements Filter {
    /** Held here because the JDK forgets the filter of a logger that nobody holds. */
    private static final Logger WIRE_LOG = Logger.getLogger("sun.net.www.protocol.http.HttpURLConnection");

    private static final Pattern CREDENTIAL = Pattern.compile("(\\{(?:Proxy-)?Authorization: )[^}]*");

    /** Goes before any filter that the application has set. */
    static synchronized void install() {
        Filter present = WIRE_LOG.getFilter();
        if (!(present instanceof WireLogMask)) {
            WIRE_LOG.setFilter(new WireLogMask(present));
        }
    }

    @Override
    public boolean isLoggable(LogRecord entry) {
        if (entry.getMessage() != null) {
            entry.setMessage(CREDENTIAL.matcher(entry.getMessage()).replaceAll("$1[secret]"));
        }
        return next == null || next.isLoggable(entry);
    }
}
