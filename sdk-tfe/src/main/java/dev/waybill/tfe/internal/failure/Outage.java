package dev.waybill.tfe.internal.failure;

import dev.waybill.tfe.CircuitOpenException;
import dev.waybill.tfe.RateLimitException;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.TransportException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Tells the failures that pass by themselves from those that someone must mend. */
public final class Outage {
    private static final int REQUEST_TIMEOUT = 408;
    private static final int NOT_IMPLEMENTED = 501;

    private Outage() {}

    /** Whether the same request may well succeed later. */
    public static boolean explains(TfeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
                return false;
            }
        }
        return failure instanceof TransportException
                || (failure instanceof ResponseException refusal && explains(refusal.status()))
                || failure instanceof RateLimitException
                || failure instanceof CircuitOpenException;
    }

    /** Proxies have statuses of their own, such as 522, and some answer 408 when it is the server that was slow. */
    public static boolean explains(int status) {
        return status == REQUEST_TIMEOUT || (status >= 500 && status != NOT_IMPLEMENTED);
    }
}
