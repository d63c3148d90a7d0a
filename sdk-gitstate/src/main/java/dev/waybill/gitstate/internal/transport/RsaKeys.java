package dev.waybill.gitstate.internal.transport;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads RSA private keys with the JDK alone, which knows PKCS#8 and not the PKCS#1 that GitHub issues. */
public final class RsaKeys {
    private static final Pattern PEM =
            Pattern.compile("-----BEGIN (RSA )?PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END ");

    /** In DER: version 0, then the algorithm rsaEncryption with no parameters. */
    private static final String PKCS8_PREAMBLE = "020100300d06092a864886f70d0101010500";

    private RsaKeys() {}

    public static PrivateKey read(Secret pem) {
        Matcher matcher = PEM.matcher(pem.reveal());
        if (!matcher.find()) {
            throw unreadable();
        }
        try {
            byte[] der = Base64.getMimeDecoder().decode(matcher.group(2));
            byte[] pkcs8 = matcher.group(1) == null ? der : wrap(der);
            return KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            // The cause is left out because its message may quote the key.
            throw unreadable();
        }
    }

    private static byte[] wrap(byte[] pkcs1) {
        byte[] preamble = HexFormat.of().parseHex(PKCS8_PREAMBLE);
        int length = preamble.length + 4 + pkcs1.length;
        return ByteBuffer.allocate(4 + length)
                .putShort((short) 0x3082) // A sequence with a two-byte length.
                .putShort((short) length)
                .put(preamble)
                .putShort((short) 0x0482) // An octet string with a two-byte length.
                .putShort((short) pkcs1.length)
                .put(pkcs1)
                .array();
    }

    private static InvalidInputException unreadable() {
        return new InvalidInputException("The GitHub App's private key is not an unencrypted RSA key in PEM form. "
                + "Give the whole text of the .pem file that GitHub issued.");
    }
}
