package dev.waybill.core.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.WaybillException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Trust in the certificate authorities of a PEM bundle, and no others. */
public final class Tls {
    private static final String NOT_PEM =
            "The CA bundle holds no readable certificate; give PEM text with -----BEGIN CERTIFICATE-----";

    private Tls() {}

    public static X509TrustManager trustManager(String pem) {
        try {
            KeyStore authorities = KeyStore.getInstance(KeyStore.getDefaultType());
            authorities.load(null, null);
            byte[] bytes = Text.withoutBom(pem).getBytes(UTF_8);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(bytes))) {
                authorities.setCertificateEntry("ca-" + authorities.size(), certificate);
            }
            if (authorities.size() == 0) {
                throw new InvalidInputException(NOT_PEM);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(authorities);
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException e) {
            throw new InvalidInputException(NOT_PEM, e);
        }
    }

    public static SSLContext context(String pem) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {trustManager(pem)}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new WaybillException("This JVM cannot set up TLS: " + e.getMessage(), e);
        }
    }
}
